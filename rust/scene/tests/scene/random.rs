//! Seeded random scenes and edits.

use std::sync::Arc;

use relais_scene::TraversalParams;
use relais_scene::kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Size};
use relais_scene::peniko::{Blob, Color, Fill, Gradient, ImageAlphaType, ImageData, ImageFormat};
use relais_scene::{Anchor, Arrow, Attachment, Camera, Clip, End, Geometry, GraphicId, Inherit, Kind, MarkerShape};
use relais_scene::{Paint, Pen, Picture, PointId, Primitive, Result, Scene, Shape, Stacking, Style, StyleId, Tip};

pub const SCENE_SIZE: f64 = 120.0;

pub struct Random(pub u64);

impl Random {
    pub fn next_index(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % count as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.next_index(count) == 0
    }

    pub fn next_in_range(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.next_index(1 << 30) as f64 / f64::from(1 << 30)
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.next_index(items.len())]
    }

    pub fn point(&mut self, side: f64) -> Point {
        Point::new(self.next_in_range(0.0, side), self.next_in_range(0.0, side))
    }

    pub fn points(&mut self, count: usize, side: f64) -> Vec<Point> {
        (0..count).map(|_| self.point(side)).collect()
    }

    pub fn transform(&mut self) -> Affine {
        let flip = if self.one_in(6) { -1.0 } else { 1.0 };
        Affine::translate(self.point(10.0).to_vec2())
            * Affine::rotate(self.next_in_range(-0.8, 0.8))
            * Affine::scale_non_uniform(self.next_in_range(0.6, 1.5), flip * self.next_in_range(0.6, 1.5))
    }

    pub fn camera(&mut self) -> Camera {
        let rotation = if self.one_in(2) { self.next_in_range(-0.4, 0.4) } else { 0.0 };
        Camera { origin: self.point(20.0), zoom: self.next_in_range(0.4, 2.0), rotation }
    }

    fn paint(&mut self) -> Paint {
        let [r, g, b] = [(); 3].map(|()| self.next_index(256) as u8);
        if self.one_in(10) {
            let stops = [Color::from_rgb8(r, g, b), Color::BLACK];
            return Gradient::new_linear((0.0, 0.0), (20.0, 10.0)).with_stops(stops).into();
        }
        Paint::rgba(r, g, b, self.choose(&[255, 255, 140]))
    }

    pub fn style(&mut self) -> Style {
        let pen = Pen {
            cosmetic: self.one_in(5),
            cap: self.choose(&[Cap::Butt, Cap::Round, Cap::Square]),
            join: self.choose(&[Join::Miter, Join::Round, Join::Bevel]),
            dashes: if self.one_in(6) { vec![3.0, 2.0] } else { Vec::new() },
            ..Pen::new(self.choose(&[0.0, 1.0, 2.5, 6.0]))
        };
        let fill = self.paint();
        let stroke = self.paint();
        let (fill, stroke) = match self.next_index(3) {
            0 => (fill, Paint::None),
            1 => (Paint::None, stroke),
            _ => (fill, stroke),
        };
        Style { fill, stroke, pen, fill_rule: self.choose(&[Fill::NonZero, Fill::EvenOdd]) }
    }

    fn path(&mut self, side: f64) -> BezPath {
        let mut path = BezPath::new();
        path.move_to(self.point(side));
        path.quad_to(self.point(side), self.point(side));
        path.line_to(self.point(side));
        if self.one_in(2) {
            path.close_path();
        }
        path
    }

    pub fn geometry(&mut self) -> Geometry {
        let size = Size::new(self.next_in_range(2.0, 30.0), self.next_in_range(2.0, 30.0));
        let count = self.choose(&[3, 5, 5, 40]);
        match self.next_index(10) {
            0 => Geometry::Rect(size),
            1 => Geometry::RoundedRect(size, 4.0),
            2 => Geometry::Ellipse(size),
            3 => Geometry::Line([self.point(30.0), self.point(30.0)]),
            4 => Geometry::Polyline(self.points(count, 30.0)),
            5 => Geometry::Polygon(self.points(count, 30.0)),
            6 => Geometry::Path(Arc::new(self.path(40.0))),
            7 => {
                let shapes = [MarkerShape::Circle, MarkerShape::Diamond, MarkerShape::Triangle, MarkerShape::Cross];
                Geometry::Marker(self.choose(&shapes), 9.0)
            }
            8 => {
                let data = Blob::from((0..16).map(|_| self.next_index(256) as u8).collect::<Vec<u8>>());
                let format = ImageFormat::Rgba8;
                let alpha_type = ImageAlphaType::Alpha;
                Geometry::Image(Arc::new(ImageData { data, format, alpha_type, width: 2, height: 2 }.into()), size)
            }
            _ => {
                let picture = Picture::record(|picture| {
                    picture.draw(Primitive::Ellipse(Rect::new(-8.0, -3.0, 9.0, 12.0)), &self.style());
                    picture.draw(Primitive::Polygon(&self.points(3, 25.0)), &self.style());
                });
                Geometry::Picture(Arc::new(picture), size)
            }
        }
    }

    pub fn shape(&mut self) -> Shape {
        Shape { geometry: self.geometry(), position: self.point(SCENE_SIZE - 20.0), style: self.style() }
    }
}

/// A scene, with a generator for any kind of edit to it.
pub struct Editor {
    pub scene: Scene,
    pub random: Random,
    pub graphics: Vec<GraphicId>,
    points: Vec<PointId>,
    styles: Vec<StyleId>,
}

impl Editor {
    /// Every other seed starts with a root that is large enough for an index.
    pub fn new(seed: u64, edit_count: usize) -> Self {
        let mut scene = Scene::new();
        let mut random = Random(seed);
        let points = (0..4).map(|_| scene.add_point(random.point(SCENE_SIZE)).unwrap()).collect();
        let styles = (0..2).map(|_| scene.add_style(random.style()).unwrap()).collect();
        let root = scene.root();
        let mut graphics = scene.add_all(root, (0..[4, 45][seed as usize % 2]).map(|_| random.shape())).unwrap();
        graphics.extend([root, scene.add_group(root).unwrap()]);
        let mut editor = Self { scene, random, graphics, points, styles };
        for _ in 0..edit_count {
            editor.edit();
        }
        editor
    }

    /// Makes one edit that the scene accepts.
    pub fn edit(&mut self) {
        self.graphics.retain(|graphic| self.scene.contains(*graphic));
        while self.try_edit().is_err() {}
    }

    /// Makes up to `max_count` edits, with reads between them that bring derived state up to date in mid-frame.
    pub fn edit_and_read(&mut self, max_count: usize) {
        for _ in 0..=self.random.next_index(max_count) {
            if self.random.one_in(3) {
                self.edit_graphic_and_ancestor();
            } else {
                self.edit();
            }
            self.read_derived_state();
        }
    }

    fn read_derived_state(&mut self) {
        let graphic = self.choose_graphic(None);
        let view = TraversalParams::new(self.scene.root());
        match self.random.next_index(4) {
            0 => drop(self.scene.world_bounds(graphic).unwrap()),
            1 => drop(self.scene.pick(&view, self.random.point(SCENE_SIZE), 1.0).unwrap()),
            2 => drop(self.scene.snapshot()),
            _ => {}
        }
    }

    /// Changes a graphic, reads the scene, and then changes one of the groups or instances above that graphic.
    fn edit_graphic_and_ancestor(&mut self) {
        let group = self.choose_graphic(Some(Kind::Group));
        let root = self.scene.root();
        let Some(graphic) = self.scene.children(group).unwrap().next() else {
            return self.graphics.push(self.scene.add(group, self.random.shape()).unwrap());
        };
        let mut ancestors = self.graphics.clone();
        ancestors.retain(|id| ![root, graphic].contains(id) && self.scene.is_within(graphic, *id));
        self.move_hide_or_remove(graphic);
        self.read_derived_state();
        if !ancestors.is_empty() {
            let ancestor = self.random.choose(&ancestors);
            self.move_hide_or_remove(ancestor);
        }
    }

    fn move_hide_or_remove(&mut self, graphic: GraphicId) {
        if !self.scene.contains(graphic) {
            return;
        }
        let result = match self.random.next_index(8) {
            0 => self.scene.remove(graphic),
            1 => self.scene.set_visible(graphic, false),
            _ => self
                .scene
                .translate(graphic, (self.random.next_in_range(-40.0, 40.0), self.random.next_in_range(-40.0, 40.0))),
        };
        result.unwrap();
    }

    fn choose_graphic(&mut self, kind: Option<Kind>) -> GraphicId {
        let is_candidate =
            |id: &GraphicId| self.scene.kind(*id).is_ok_and(|actual_kind| kind.is_none_or(|kind| actual_kind == kind));
        let candidates: Vec<GraphicId> = self.graphics.iter().copied().filter(is_candidate).collect();
        if candidates.is_empty() { self.scene.root() } else { self.random.choose(&candidates) }
    }

    fn end(&mut self) -> End {
        match self.random.next_index(6) {
            0 => End::At(self.random.point(SCENE_SIZE)),
            1 => End::Point(self.random.choose(&self.points)),
            _ => End::Graphic(self.choose_graphic(None)),
        }
    }

    fn arrow(&mut self) -> Geometry {
        let tips = [Tip::None, Tip::Triangle, Tip::Open, Tip::Diamond, Tip::Dot];
        let head = self.random.choose(&tips);
        let tail = self.random.choose(&tips);
        Geometry::Arrow(Box::new(Arrow { head, tail, ..Arrow::new(self.end(), self.end()) }))
    }

    fn try_edit(&mut self) -> Result<()> {
        let kind = self.random.one_in(4).then_some(Kind::Group);
        let graphic = self.choose_graphic(kind);
        let group = self.choose_graphic(Some(Kind::Group));
        let end = self.end();
        let arrow = self.arrow();
        let Self { scene, random, graphics, points, styles } = self;
        let edges: Vec<_> = scene.edges_to(graphic)?.collect();
        let edge = if edges.is_empty() { 0.into() } else { random.choose(&edges) };
        match random.next_index(30) {
            0..3 => graphics.push(scene.add(group, random.shape())?),
            3 => graphics.extend(scene.add_all(group, (0..random.choose(&[2, 2, 2, 12])).map(|_| random.shape()))?),
            4 => graphics.push(scene.add_group(group)?),
            5 => {
                graphics.push(scene.add_instance(group, graphic)?);
                scene.set_position(graphics[graphics.len() - 1], random.point(30.0))?;
            }
            6 => {
                let edge = scene.add_child(group, graphic)?;
                scene.set_edge_transform(edge, random.transform())?;
            }
            7 | 8 => graphics.push(scene.add(group, Shape { geometry: arrow, ..random.shape() })?),
            9 => scene.remove_edge(edge)?,
            10 => scene.reparent(edge, group)?,
            11 => {
                scene.restack(edge, random.choose(&[Stacking::Top, Stacking::Bottom, Stacking::Up, Stacking::Down]))?;
            }
            12..16 => {
                scene.translate(graphic, (random.next_in_range(-15.0, 15.0), random.next_in_range(-15.0, 15.0)))?
            }
            16 => scene.set_transform(graphic, random.transform())?,
            17 => scene.set_geometry(graphic, random.geometry()).or_else(|_| scene.set_geometry(graphic, arrow))?,
            18 => scene.set_style(graphic, random.style())?,
            19 => scene.set_visible(graphic, graphic == scene.root() || !random.one_in(3))?,
            20 => scene.set_layer(graphic, random.choose(&[-1, 0, 1]))?,
            21 => scene.set_opacity(graphic, random.choose(&[0.5, 1.0]))?,
            22 => {
                let rect = Rect::from_origin_size(random.point(10.0), (90.0, 80.0));
                scene.set_clip(
                    graphic,
                    [None, Some(Clip::Rect(rect)), Some(Clip::Ellipse(rect))][random.next_index(3)].take(),
                )?;
            }
            23 => scene.set_inherit(edge, Inherit { scale: random.one_in(2), rotation: random.one_in(2) })?,
            24 => scene.set_point(random.choose(points), random.point(SCENE_SIZE))?,
            25 => scene.set_shared_style(random.choose(styles), random.style())?,
            26 => scene.use_style(graphic, random.choose(styles))?,
            27 => scene.bind_points(graphic, &points[..random.next_index(4)])?,
            28 => {
                let anchor = random.choose(&[Anchor::Along(0.4), Anchor::Bounds(Point::new(1.0, 0.0))]);
                scene.attach(graphic, (!random.one_in(4)).then_some(Attachment { anchor, ..Attachment::new(end) }))?;
            }
            _ => scene.set_size(graphic, random.point(40.0).to_vec2().to_size())?,
        }
        Ok(())
    }
}
