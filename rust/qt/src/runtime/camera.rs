//! Camera rotation in degrees, the unit of the C++ and QML APIs.

use relais::View;

/// Converts `radians` to degrees, without the rounding error of a round trip through radians.
pub fn to_rounded_degrees(radians: f64) -> f64 {
    (radians.to_degrees() * 1e10).round() / 1e10
}

/// Rotates the camera about the centre of `view`.
pub fn set_rotation(view: &View, degrees: f64) -> relais::Result {
    let camera = view.camera();
    let center = view.size().to_rect().center();
    if degrees.to_radians() == camera.rotation {
        return Ok(());
    }
    view.set_camera(
        relais::Camera { rotation: degrees.to_radians(), ..camera }.showing(camera.to_world(center), center),
    )
}
