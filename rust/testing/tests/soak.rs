//! Random gestures, edits, undo and frames must leave the heap as large as it was.
//!
//! This is a program of its own because it counts the allocations of all threads. `RELAIS_SOAK_STEPS` sets its length.

use std::alloc::System;
use std::cell::Cell;
use std::rc::Rc;

use fastrand::Rng;
use relais::models::{Inspection, Layers};
use relais::scene::Text;
use relais::tools::{self, NavigateTool, StockTool};
use relais::versions::Phase;
use relais::{
    Buttons, Config, EventClass, Graphic, Modifiers, Node, Paint, Pattern, Point, Result, Shape, Stage, View,
};
use relais_testing::Driver;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const VIEW_SIDE: f64 = 128.0;
const MAX_GRAPHICS: usize = 40;
const MAX_NODES: usize = 20;
const VIEW_COUNT: usize = 3;
const ROUND_COUNT: u64 = 10;

/// A view and its driver. Few have an inspector, which makes each event many times slower.
struct ViewFixture {
    view: View,
    driver: Driver,
    inspection: Option<Inspection>,
}

struct SoakTest {
    random: Rng,
    stage: Stage,
    views: Vec<ViewFixture>,
    view_index: usize,
    nodes: Vec<Node>,
    _layers: Layers,
    /// Counts each event, edit and frame.
    steps: Rc<Cell<u64>>,
    /// The number of actions that ran, which shows that the steps have an effect.
    actions: Rc<Cell<u64>>,
    undo_count: u64,
}

fn increment(counter: &Cell<u64>) {
    counter.set(counter.get() + 1);
}

impl SoakTest {
    fn new() -> Result<Self> {
        let stage = Stage::new();
        stage.set_undo_limit(20);
        stage.on_error(|error| {
            eprintln!("the stage reports: {error}");
            std::process::exit(1);
        });
        let layers = Layers::new(&stage.root(), |_| {})?;
        let (views, nodes, steps, actions) = Default::default();
        let random = Rng::with_seed(1);
        let mut soak =
            Self { random, stage, views, view_index: 0, nodes, _layers: layers, steps, actions, undo_count: 0 };
        soak.views = (0..VIEW_COUNT).map(|_| soak.open_view()).collect::<Result<_>>()?;
        Ok(soak)
    }

    fn open_view(&self) -> Result<ViewFixture> {
        let view = self.stage.add_view()?;
        view.set_viewport((VIEW_SIDE, VIEW_SIDE), 1.0)?;
        view.add_tool(&tools::SelectTool::default())?;
        view.add_tool(&NavigateTool::default())?;
        let steps = self.steps.clone();
        let counted = view.dispatcher().scope().on_input(move |_, _| {
            increment(&steps);
            Ok(())
        });
        counted?.keep();
        Ok(ViewFixture { driver: Driver::new(&view), inspection: None, view })
    }

    fn choose_point(&mut self) -> Point {
        Point::new(self.random.f64() * VIEW_SIDE, self.random.f64() * VIEW_SIDE)
    }

    fn choose_graphic(&mut self) -> Result<Option<Graphic>> {
        Ok(self.random.choice(self.stage.root().children()?))
    }

    fn run_step(&mut self) -> Result {
        match self.random.u8(..100) {
            0..55 => {
                self.play_gesture();
                return Ok(());
            }
            55..75 => self.stage.clone().transact("Edit", || self.edit())?,
            75..80 => self.undo_count += u64::from(self.stage.undo()?),
            80..83 => _ = self.stage.redo()?,
            83..90 => self.change_nodes()?,
            90..94 => self.change_views()?,
            94..99 => self.stage.frame(),
            _ => self.stage.finish_frame(),
        }
        increment(&self.steps);
        let excess = self.stage.root().children()?.into_iter().rev().skip(MAX_GRAPHICS);
        excess.into_iter().try_for_each(|graphic| if graphic.is_valid() { graphic.remove() } else { Ok(()) })
    }

    fn play_gesture(&mut self) {
        let from = self.choose_point();
        let to = self.choose_point();
        let random = &mut self.random;
        let driver = &self.views[self.view_index].driver;
        driver.hold(if random.bool() { Modifiers::empty() } else { Modifiers::from_bits_truncate(random.u8(..8)) });
        driver.use_button(if random.u8(..8) == 0 { Buttons::MIDDLE } else { Buttons::LEFT });
        _ = match random.u8(..16) {
            0..4 => driver.move_to(to),
            4..7 => driver.drag(from, to),
            7 => driver.click(to),
            8 => driver.double_click(to),
            9 => driver.press(to),
            10 => driver.use_pen(random.bool().then_some(0.5)).release(),
            11 => driver.wheel(to, random.f64() * 2.0 - 1.0),
            12 => driver.type_key(["Escape", "Delete", "Return", "ArrowLeft", "A", "Z", "Space"][random.usize(..7)]),
            13 => driver.touch(random.u32(..3), to),
            14 => driver.lift(random.u32(..3)),
            _ => {
                driver.interrupt();
                driver.pinch(to, 0.5 + random.f64())
            }
        };
    }

    fn edit(&mut self) -> Result {
        let position = self.choose_point();
        let root = self.stage.root();
        let paint = Paint::rgb(self.random.u8(..), self.random.u8(..), 0);
        let square = Shape::rect(position.x, position.y, 4.0 + self.random.f64() * 30.0, 20.0).with_fill(paint.clone());
        let (Some(first), Some(second)) = (self.choose_graphic()?, self.choose_graphic()?) else {
            return root.add(square).map(drop);
        };
        match self.random.u8(..12) {
            0 | 1 => _ = root.add(square)?,
            2 => {
                _ = root
                    .add(Shape::new(Text::new(self.random.u16(..).to_string()).into()).translated(position.to_vec2()))?
            }
            3 if first != second => _ = root.add(Shape::arrow(&first, &second).with_stroke(paint, 1.0))?,
            4 => {
                let group = root.add_group()?;
                group.add_instance(&group.add(square)?)?.set_position((5.0, 5.0))?;
            }
            5 => self.stage.select(&[first, second])?,
            6 => first.set_layer(self.random.i32(..))?,
            7 => self.add_interactor(&first.node()?)?,
            8 => first.remove()?,
            9 => {
                let derived = self.stage.add_versioned("derived")?;
                derived.add_dependency(&first.versioned()?)?;
                derived.add_updater(Phase::Before, || Ok(()))?;
                derived.refresh()?;
                derived.remove()?;
            }
            _ => first.set_position(position)?,
        }
        Ok(())
    }

    /// Each has a pattern, a config and a name that no other has had.
    fn add_interactor(&mut self, node: &Node) -> Result {
        let name = &format!("tool {}", self.steps.get());
        let pattern = Pattern::builder(name).start_state("idle").on(EventClass::PRESS, "Grab", "held").when("overNode");
        let pattern = pattern.action("act").state("held").on(EventClass::RELEASE, "*", "idle").action("act");
        let config = Config::builder(name).bind("Grab", EventClass::PRESS).button(Buttons::LEFT);
        let interactor = node.set_interactor(&pattern.build().unwrap(), &config.build().unwrap())?;
        let actions = self.actions.clone();
        Ok(interactor.on_action("act", move |_| increment(&actions))?)
    }

    fn change_nodes(&mut self) -> Result {
        if self.nodes.len() == MAX_NODES {
            self.nodes.swap_remove(self.random.usize(..MAX_NODES)).remove()?;
        }
        let node = self.stage.add_node("data")?;
        self.add_interactor(&node)?;
        self.nodes.push(node);
        // The root's node is never removed, so it outlives many views.
        self.stage.root().node()?.set_layer_in(self.views[self.view_index].view.id(), Some(self.random.i32(..)))?;
        let node = &self.nodes[self.random.usize(..self.nodes.len())];
        Ok(node.set_visible_in(self.views[self.view_index].view.id(), Some(self.random.bool()))?)
    }

    fn change_views(&mut self) -> Result {
        self.view_index = self.random.usize(..VIEW_COUNT);
        let view = self.views[self.view_index].view.clone();
        self.views[self.view_index].inspection =
            (self.random.u8(..32) == 0).then(|| Inspection::new(&view)).transpose()?;
        // The first view is never closed, so it outlives many tools and nodes.
        if self.view_index > 0 && self.random.u8(..4) == 0 {
            view.close();
            self.views[self.view_index] = self.open_view()?;
            return Ok(());
        }
        view.set_camera(Default::default())?;
        view.dispatcher().tools()?.iter().try_for_each(|tool| tool.remove())?;
        let drawing_tools = tools::Figure::ALL.map(StockTool::Draw).into_iter();
        let kinds = drawing_tools.chain([StockTool::Erase, StockTool::Select, StockTool::Select, StockTool::Select]);
        view.add_tool(&*self.random.choice(Vec::from_iter(kinds)).unwrap().create())?;
        view.add_tool(&NavigateTool::default()).map(drop)
    }

    /// The blocks and bytes of the heap, with the stage emptied so that two rounds can be compared.
    fn measure_idle_heap(&mut self) -> Result<(usize, usize)> {
        self.views.iter().for_each(|fixture| fixture.driver.interrupt());
        self.stage.with_scene(|scene| scene.clear(scene.root()))?;
        self.stage.clear_history()?;
        self.stage.finish_frame();
        // A view's drawing caches have their own limits, and would mask a small leak.
        for fixture in &mut self.views {
            fixture.inspection = None;
            fixture.view.with_surface(|surface| *surface = Default::default())?;
            fixture.view.request_repaint();
        }
        self.stage.finish_frame();
        let heap = HEAP.stats();
        Ok((heap.allocations - heap.deallocations, heap.bytes_allocated - heap.bytes_deallocated))
    }
}

#[test]
fn the_heap_does_not_grow() -> Result {
    let steps: u64 = std::env::var("RELAIS_SOAK_STEPS").map_or(30_000, |steps| steps.parse().unwrap());
    let mut soak = SoakTest::new()?;
    let mut heaps = Vec::new();
    for round in 1..=ROUND_COUNT {
        while soak.steps.get() < steps / ROUND_COUNT * round {
            soak.run_step()?;
        }
        let (blocks, bytes) = soak.measure_idle_heap()?;
        println!("{:>10} steps: {blocks} blocks, {} KiB", soak.steps.get(), bytes >> 10);
        heaps.push((blocks, bytes));
    }
    assert!(soak.actions.get() > steps / 10_000 && soak.undo_count > steps / 1000);

    // The first half fills the caches, and lets the tables reach their sizes.
    let (early, late) = heaps.split_at(heaps.len() / 2);
    let get_maximum = |heaps: &[(usize, usize)]| {
        heaps.iter().fold((0, 0), |maximum, heap| (heap.0.max(maximum.0), heap.1.max(maximum.1)))
    };
    let early = get_maximum(early);
    let late = get_maximum(late);
    assert!(late.0 <= early.0 + 400 && late.1 <= early.1 + (512 << 10), "from {early:?} to {late:?}");
    Ok(())
}
