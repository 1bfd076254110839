//! Random edits, checked against the saved JSON: undo is exact, and `is_clean` is true exactly when the JSON is equal.

use fastrand::Rng;
use relais_files::Document;
use relais_interaction::Node;
use relais_scene::kurbo::{Affine, Point};
use relais_scene::{
    Arrow, Attachment, End, Geometry, Inherit, Layout, Paint, PointId, Shape, Stacking, Style, StyleId,
};
use relais_stage::{Error, Graphic, Result, Stage};

struct Fixture {
    stage: Stage,
    rng: Rng,
    graphics: Vec<Graphic>,
    nodes: Vec<Node>,
    points: Vec<PointId>,
    styles: Vec<StyleId>,
    log: Vec<String>,
}

impl Fixture {
    fn new(seed: u64) -> Self {
        let stage = Stage::new();
        let points = [0.0, 0.0].map(|x| stage.with_scene(|scene| scene.add_point((x, 0.0))).unwrap()).into();
        let add_style = |_| stage.with_scene(|scene| scene.add_style(Style::filled(Paint::rgb(0, 0, 0)))).unwrap();
        let styles = [0, 1].map(add_style).into();
        let graphics = vec![stage.root()];
        let mut fixture =
            Self { stage, rng: Rng::with_seed(seed), graphics, nodes: Vec::new(), points, styles, log: Vec::new() };
        for _ in 0..fixture.rng.usize(..20) {
            fixture.edit();
        }
        fixture
    }

    fn to_json(&self) -> String {
        String::from_utf8(Document::of(&self.stage).unwrap().to_json().unwrap()).unwrap()
    }

    fn pick_graphic(&mut self) -> Graphic {
        self.graphics.retain(Graphic::is_valid);
        self.rng.choice(&self.graphics).unwrap().clone()
    }

    /// Followers of a graphic outside the document keep their last position, which depends on when a frame ran.
    fn pick_end(&mut self) -> End {
        let graphic = self.pick_graphic();
        match self.rng.u8(..4) {
            0 => End::Point(*self.rng.choice(&self.points).unwrap()),
            1.. if graphic.occurrence().unwrap().is_some() => End::from(&graphic),
            _ => End::At(Point::ZERO),
        }
    }

    /// Each value is one of two, so that the document often returns to an earlier state. Rejected edits are fine.
    fn edit(&mut self) {
        let operation = self.rng.u8(..30);
        let graphic = self.pick_graphic();
        let other = self.pick_graphic();
        let flag = self.rng.bool();
        let result = self.apply(operation, &graphic, &other, flag);
        self.log.push(format!("  edit {operation} {graphic:?} {other:?} {flag}: {result:?}"));
    }

    fn apply(&mut self, operation: u8, graphic: &Graphic, other: &Graphic, flag: bool) -> Result {
        let number = if flag { 16.0 } else { 0.0 };
        let color = Paint::rgb(number as u8, 0, 0);
        let parent = if graphic.kind()? == relais_scene::Kind::Group { graphic.clone() } else { self.stage.root() };
        let point = *self.rng.choice(&self.points).unwrap();
        let style = *self.rng.choice(&self.styles).unwrap();
        let name = if flag { "name" } else { "" };
        self.nodes.retain(Node::is_valid);
        let node = self.rng.choice(&self.nodes).filter(|_| self.rng.bool()).cloned();
        let get_node = || node.clone().map_or_else(|| graphic.node(), Ok);
        match operation {
            0 | 1 => self.graphics.push(parent.add(Shape::rect(0.0, 0.0, 8.0, 8.0))?),
            2 => self.graphics.push(parent.add_group()?),
            3 => self.graphics.push(parent.add_instance(other)?),
            4 => {
                let arrow = Arrow::new(self.pick_end(), self.pick_end());
                self.graphics.push(parent.add(Shape::new(Geometry::Arrow(Box::new(arrow))))?);
            }
            5 => {
                let added = parent.add_all([Shape::new(Geometry::Line([Point::ZERO, Point::new(8.0, 0.0)]))])?;
                self.graphics.push(self.stage.graphic(added[0]));
            }
            6 | 7 => graphic.remove()?,
            8 => other.set_parent(&parent)?,
            9 => drop(parent.add_child(other)?),
            10 | 11 => graphic.restack(if flag { Stacking::Top } else { Stacking::Down })?,
            12 => graphic.set_position((number, 0.0))?,
            13 => graphic.set_fill(color)?,
            14 => graphic.set_visible(flag)?,
            15 => graphic.set_layer(number as i32)?,
            16 => graphic.set_transform(Affine::scale(1.0 + number / 16.0))?,
            17 => graphic.attach(flag.then(|| Attachment::new(self.pick_end())))?,
            18 => graphic.set_inherit(if flag { Inherit::POSITION_ONLY } else { Inherit::ALL })?,
            19 => graphic.with_scene(|scene, id| scene.set_layout(id, flag.then(Layout::hbox)))?,
            20 => graphic.with_scene(|scene, id| scene.use_style(id, style))?,
            21 => self.stage.with_scene(|scene| scene.set_shared_style(style, Style::filled(color)))?,
            22 => self.stage.with_scene(|scene| scene.set_point(point, (number, 0.0)))?,
            23 => graphic.with_scene(|scene, id| scene.bind_points(id, if flag { &self.points } else { &[] }))?,
            24 => self.nodes.push(self.stage.add_node(name)?),
            25 => get_node()?.set_name(name)?,
            26 if flag => get_node()?.set_property("key", self.rng.bool())?,
            26 => drop(get_node()?.remove_property("key")?),
            27 => get_node()?.set_visible(flag)?,
            28 => get_node()?.set_layer(number as i32)?,
            _ => get_node()?.remove()?,
        }
        Ok(())
    }

    fn edit_in_transaction(&mut self) {
        let before = self.to_json();
        let transaction = self.stage.begin_transaction("Edit").unwrap();
        for _ in 0..self.rng.usize(1..4) {
            match self.rng.u8(..12) {
                0 => self.edit_in_transaction(),
                1 => self.stage.frame(),
                _ => self.edit(),
            }
        }
        let ending = self.rng.u8(..5);
        self.log.push(format!("end {ending}"));
        match ending {
            0 => {
                drop(transaction);
                assert_eq!(self.to_json(), before, "rollback\n{}", self.log.join("\n"));
            }
            1 => transaction.amend().unwrap(),
            _ => transaction.commit().unwrap(),
        }
    }
}

fn run_seed(seed: u64, has_plain_edits: bool) {
    let mut fixture = Fixture::new(seed);
    let stage = fixture.stage.clone();
    stage.frame();
    let initial = fixture.to_json();
    let mut saved = initial.clone();
    for _ in 0..25 {
        let operation = fixture.rng.u8(..12);
        fixture.log.push(format!("operation {operation}"));
        match operation {
            0..3 if has_plain_edits => fixture.edit(),
            0..6 => fixture.edit_in_transaction(),
            6..10 => match if operation == 6 { stage.redo() } else { stage.undo() } {
                Err(Error::NotRestored { .. }) if has_plain_edits => {}
                result => assert!(result.is_ok(), "seed {seed}: {result:?}\n{}", fixture.log.join("\n")),
            },
            10 => stage.frame(),
            _ => {
                stage.mark_clean();
                saved = fixture.to_json();
            }
        }
        let is_clean = stage.is_clean();
        let json = fixture.to_json();
        assert_eq!(is_clean, json == saved, "seed {seed}\n{}\n{saved}\n{json}", fixture.log.join("\n"));
    }
    if !has_plain_edits {
        let context = format!("seed {seed}\n{}", fixture.log.join("\n"));
        while stage.redo().expect(&context) {}
        let last = fixture.to_json();
        while stage.undo().expect(&context) {}
        assert_eq!(fixture.to_json(), initial, "undo, {context}");
        while stage.redo().expect(&context) {}
        assert_eq!(fixture.to_json(), last, "redo, {context}");
    }
}

/// `RELAIS_SEED_COUNT` runs more seeds than the default.
fn get_seeds() -> std::ops::Range<u64> {
    0..std::env::var("RELAIS_SEED_COUNT").map_or(300, |count| count.parse().unwrap())
}

#[test]
fn undo_and_redo_restore_the_json() {
    get_seeds().for_each(|seed| run_seed(seed, false));
}

#[test]
fn clean_follows_the_json_through_plain_edits() {
    get_seeds().for_each(|seed| run_seed(seed, true));
}
