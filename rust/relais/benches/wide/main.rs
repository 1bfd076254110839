//! Scenes unlike the reference one, through the Rust API. Prints the JSON lines of `relais-bench`.
//!
//! `cargo bench -p relais --bench wide -- [--n N] [--seed S] [--only TEXT]`

mod scenes;

use relais::{Result, Stage, View};
use rustix::time::{ClockId, clock_gettime};

/// One scene on a new stage, with a view of 1920 x 1080.
struct Run {
    name: &'static str,
    n: usize,
    state: u64,
    stage: Stage,
    view: View,
}

impl Run {
    /// A random number from 0 up to `limit`.
    fn random(&mut self, limit: f64) -> f64 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 11) as f64 / (1u64 << 53) as f64 * limit
    }

    /// Reports the CPU time of `step` and of the frame after it.
    fn measure_once<T>(&mut self, action: &str, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = cpu_nanoseconds();
        let result = step(self)?;
        self.stage.finish_frame();
        self.report(action, cpu_nanoseconds() - start);
        Ok(result)
    }

    /// Reports the median of several steps. Each gets 1 and -1 in turn, so that it can go back and forth.
    fn measure_median(&mut self, action: &str, mut step: impl FnMut(&mut Self, f64) -> Result) -> Result {
        let mut times = Vec::new();
        for sign in [1.0, -1.0, 1.0, -1.0] {
            let start = cpu_nanoseconds();
            step(self, sign)?;
            self.stage.finish_frame();
            times.push(cpu_nanoseconds() - start);
        }
        times.sort_by(f64::total_cmp);
        self.report(action, times[1].midpoint(times[2]));
        Ok(())
    }

    fn report(&self, action: &str, value: f64) {
        let Self { name, n, .. } = self;
        println!(r#"{{"workload":"{name}_{action}","peer":"Relais/rust","n":{n},"value":{value},"unit":"ns"}}"#);
    }
}

fn cpu_nanoseconds() -> f64 {
    let time = clock_gettime(ClockId::ProcessCPUTime);
    time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
}

fn main() -> Result {
    let value = |flag: &str| std::env::args().skip_while(|argument| argument != flag).nth(1);
    let number =
        |flag, default| value(flag).map_or(default, |text| text.parse().expect("--n and --seed take an integer"));
    for (name, scene) in scenes::ALL {
        if name.contains(&value("--only").unwrap_or_default()) {
            let stage = Stage::new();
            stage.on_error(|message| {
                eprintln!("{message}");
                std::process::exit(1);
            });
            let view = stage.add_view()?;
            view.set_viewport((1920.0, 1080.0), 1.0)?;
            stage.finish_frame();
            scene(&mut Run {
                name,
                n: number("--n", 10_000).max(100) as usize,
                state: number("--seed", 1),
                stage,
                view,
            })?;
        }
    }
    Ok(())
}
