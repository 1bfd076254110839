//! A custom tool. It does not depend on Qt.

use std::cell::RefCell;
use std::f64::consts::PI;
use std::rc::Rc;

use relais_qt::relais::{
    Buttons, Config, EventClass, Graphic, Interactor, Paint, Pattern, Point, Result, Shape, Tool, Vec2, View,
};

/// Draws a star centred on the press, with a tip at the pointer. The stage makes the gesture one undo step.
pub struct StarTool {
    pub tips: u32,
}

impl Tool for StarTool {
    fn build(&self, view: &View) -> Result<Interactor> {
        #[rustfmt::skip]
        let pattern = Pattern::builder("star")
            .start_state("Idle")
                .on(EventClass::PRESS, "Begin", "Drawing").action("begin")
            .state("Drawing")
                .on(EventClass::MOVE, "Stretch", "Drawing").action("stretch")
                .on(EventClass::RELEASE, "End", "Idle")
                .on(EventClass::KEY, "StdEscape", "Idle").action("cancel")
            .build()?;
        #[rustfmt::skip]
        let config = Config::builder("star")
            .bind("Begin", EventClass::PRESS).button(Buttons::LEFT)
            .bind("Stretch", EventClass::MOVE).held(Buttons::LEFT)
            .bind("End", EventClass::RELEASE).button(Buttons::LEFT)
            .build()?;
        let interactor = Interactor::with(&pattern, &config);

        let drawing = Rc::new(RefCell::new(None::<(Graphic, Point)>));
        let drawing_for_begin = drawing.clone();
        let root = view.stage()?.root();
        let tips = self.tips;
        interactor.try_on_action("begin", move |event| {
            let center = event.world_position().xy();
            let star = Shape::polygon(star_vertices(center, Vec2::new(0.0, -16.0), tips));
            let star = root.add(star.with_fill(Paint::rgb(255, 200, 61)).with_stroke(Paint::rgb(176, 112, 0), 2.0))?;
            drawing_for_begin.replace(Some((star, center)));
            Ok(())
        })?;
        interactor.try_on_action("stretch", move |event| {
            let Some((star, center)) = drawing.borrow().clone() else { return Ok(()) };
            Ok(star.set_points(&star_vertices(center, event.world_position().xy() - center, tips))?)
        })?;
        let stage = view.stage()?.downgrade();
        interactor
            .try_on_action("cancel", move |event| Ok(stage.upgrade()?.roll_back(event.interactor_id()).map(drop)?))?;
        Ok(interactor)
    }
}

fn star_vertices(center: Point, to_tip: Vec2, tips: u32) -> Vec<Point> {
    let vertex = |index: u32| {
        let radius_fraction = if index.is_multiple_of(2) { 1.0 } else { 0.45 };
        let angle = to_tip.atan2() + f64::from(index) * PI / f64::from(tips);
        center + Vec2::from_angle(angle) * to_tip.hypot() * radius_fraction
    };
    (0..2 * tips).map(vertex).collect()
}
