//! The inner loops of drawing, without a scene and without Qt.

mod cases;
mod shapes;

fn main() {
    let mut criterion = criterion::Criterion::default().sample_size(10).configure_from_args();
    cases::for_each_case(|name, set_up| {
        let mut case = None;
        criterion.bench_function(name, |bencher| bencher.iter(case.get_or_insert_with(set_up)));
    });
    criterion.final_summary();
}
