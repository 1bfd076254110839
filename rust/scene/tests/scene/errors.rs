//! An invalid argument is reported with the call, the parameter and the value.

use relais_scene::kurbo::Point;
use relais_scene::{Paint, Shape};

use crate::support::{RED, create_scene, make_square};

#[test]
fn an_error_names_the_public_call_the_parameter_and_the_value() {
    let (mut scene, root, view) = create_scene();
    let shape = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let polygon = Shape::polygon([(0.0, 0.0), (f64::INFINITY, 1.0)]);
    for (result, expected) in [
        (scene.set_position(shape, (f64::NAN, 20.0)), "set_position(): `position` must be finite, got (NaN, 20.0)"),
        (scene.set_stroke(shape, RED, -2.0), "set_stroke(): `pen.width` must be finite and not negative, got -2.0"),
        (scene.add_all(root, [polygon]).map(drop), "add_all(): `points` must be finite, got (inf, 1.0) at index 1"),
        (scene.set_fill(root, Paint::None), "set_fill(): `graphic` must be a shape, got Group 0v1"),
        (scene.add_group(shape).map(drop), "add_group(): `parent` must be a group, got Rect 1v1"),
        (
            scene.pick_all(&view, Point::ZERO, -1.0).map(drop),
            "pick_all(): `tolerance` must be finite and not negative, got -1.0",
        ),
    ] {
        assert_eq!(result.unwrap_err().to_string(), expected);
    }
}
