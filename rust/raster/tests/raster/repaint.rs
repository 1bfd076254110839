//! After any partial repaint or pan, the frame and its consumers are byte-identical to a full repaint.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relais_raster::{DrawThread, Image, PixelRect, Surface, Viewport};
use relais_scene::kurbo::{Affine, Cap, Join, Rect, Vec2};
use relais_scene::peniko::Fill;
use relais_scene::peniko::color::Rgba8;

use crate::fixtures::{Item, Items, Random};

/// What a widget and a QML item would show.
#[derive(Default)]
struct Consumers {
    widget: Vec<u32>,
    textures: HashMap<u64, Image>,
}

fn iter_pixels(rect: PixelRect) -> impl Iterator<Item = (i64, i64)> {
    (rect.y0..rect.y1).flat_map(move |y| (rect.x0..rect.x1).map(move |x| (x, y)))
}

impl Consumers {
    fn update_widget(&mut self, surface: &mut Surface) -> &[u32] {
        let changes = surface.take_changes();
        let frame = surface.frame();
        let width = i64::from(frame.viewport().width);
        let height = i64::from(frame.viewport().height);
        self.widget.resize((width * height) as usize, 0);
        let dx = i64::from(changes.scroll.0);
        let dy = i64::from(changes.scroll.1);
        let before = self.widget.clone();
        let PixelRect { x0, y0, x1, y1 } = changes.scrolled;
        for (x, y) in iter_pixels(changes.scrolled.intersect(PixelRect::new(x0 + dx, y0 + dy, x1 + dx, y1 + dy))) {
            self.widget[(y * width + x) as usize] = before[((y - dy) * width + x - dx) as usize];
        }
        for (x, y) in changes.rects.into_iter().flat_map(iter_pixels) {
            self.widget[(y * width + x) as usize] = frame.pixels()[y as usize * frame.stride() + x as usize];
        }
        &self.widget
    }

    fn update_item(&mut self, surface: &mut Surface) -> Vec<u32> {
        let Viewport { width, height, .. } = *surface.frame().viewport();
        let mut screen = vec![0xdead; (width * height) as usize];
        for tile in surface.take_tiles() {
            self.textures.extend(tile.texture.map(|texture| (tile.id, texture)));
            let texture = &self.textures[&tile.id];
            for ((x, y), (u, v)) in iter_pixels(tile.target).zip(iter_pixels(tile.source)) {
                screen[(y * i64::from(width) + x) as usize] =
                    texture.pixels()[(v * i64::from(texture.width()) + u) as usize];
            }
        }
        screen
    }
}

fn run_random_frames(seed: u64, pixel_ratio: f64, zoom: f64) -> Result<(), TestCaseError> {
    let mut random = Random(seed);
    let mut items: Vec<_> = (0..30).map(|_| random.next_item(250.0, &[0.8, 20.0, 90.0, 900.0])).collect();
    let background = random.choose(&[Rgba8::from_u32(u32::MAX), Rgba8::from_u32(0)]);
    let scale = zoom * pixel_ratio;
    let transform = Affine::scale(scale).pre_translate(-random.next_point(100.0).to_vec2());
    let mut viewport = Viewport { transform, pixel_ratio, background, ..Viewport::new(200, 120) };
    let thread = DrawThread::new(|| ());
    let mut surface = Surface::new();
    let mut consumers = Consumers::default();
    let mut marker = Rect::ZERO;
    items.push(Item::square(0.0, 0.0, 0.0));
    for step in 0..14 {
        match random.next_below(8) {
            0..4 => {
                let max_offset = random.choose(&[9.0, 9.0, 60.0, 110.0]);
                let offset = Vec2::new(
                    random.next_in_range(-max_offset, max_offset * 1.5),
                    random.next_in_range(-max_offset, max_offset) / 2.0,
                );
                viewport.transform = viewport.transform.then_translate(offset.round());
            }
            4 => viewport.width = 170 + random.next_below(60) as u32,
            _ => {}
        }
        surface.set_viewport(viewport).unwrap();
        // Damage without a change, and a square that moves randomly in and near the view.
        surface.damage(Rect::from_origin_size(random.next_point(150.0), random.next_point(50.0).to_vec2().to_size()));
        surface.damage(viewport.transform.transform_rect_bbox(marker));
        let position = viewport.transform.inverse() * (random.next_point(280.0) - Vec2::new(50.0, 80.0));
        marker = Rect::from_origin_size(position, (15.0 / scale, 15.0 / scale));
        items[30] = Item::square(position.x, position.y, marker.width());
        surface.damage(viewport.transform.transform_rect_bbox(marker));

        let picture = Items::new(items.clone());
        surface.request_frame(&thread, || picture.clone()).unwrap();
        surface.wait_for_frame().unwrap();
        let full = picture.render(&viewport);
        prop_assert!(surface.frame().to_image() == full, "the frame differs at step {step}");
        // Consumers may miss frames.
        if random.next_below(3) > 0 {
            prop_assert!(consumers.update_widget(&mut surface) == full.pixels(), "the widget differs at step {step}");
            prop_assert!(consumers.update_item(&mut surface) == full.pixels(), "the tiles differ at step {step}");
        }
    }
    Ok(())
}

#[test]
fn cached_masks_give_the_same_pixels_and_follow_every_change() {
    let mut random = Random(9);
    let mut items: Vec<_> = (0..150).map(|_| random.next_item(250.0, &[4.0, 20.0, 45.0])).collect();
    let viewport = Viewport { transform: Affine::scale(1.25), pixel_ratio: 1.25, ..Viewport::new(250, 250) };
    let thread = DrawThread::new(|| ());
    let mut surface = Surface::new();
    surface.set_viewport(viewport).unwrap();
    for step in 0..24 {
        for item in &mut items {
            let Item::Shape(_, style, transform) = item else { continue };
            match random.next_below(40) {
                0 => style.pen.width += 1.0,
                1 => style.pen.join = Join::Round,
                2 => style.pen.cap = Cap::Square,
                3 => style.pen.cosmetic ^= true,
                4 => style.pen.miter_limit = 1.0,
                5 => style.fill = random.next_color().into(),
                6 => style.fill_rule = Fill::EvenOdd,
                7 => *transform = transform.then_translate(Vec2::new(0.1, 0.0)),
                _ => {}
            }
        }
        let picture = Items::new(items.clone());
        surface.damage_all();
        surface.request_frame(&thread, || picture.clone()).unwrap();
        surface.wait_for_frame().unwrap();
        assert!(surface.frame().to_image() == picture.render(&viewport), "step {step}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn a_partial_repaint_equals_a_full_one(
        seed: u64,
        pixel_ratio in prop::sample::select(vec![1.0, 1.25, 1.4, 1.5, 2.0]),
        zoom in prop::sample::select(vec![0.3, 1.0, 1.0, 7.3, 1e4]),
    ) {
        run_random_frames(seed, pixel_ratio, zoom)?;
    }
}
