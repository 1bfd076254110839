//! Counts what a surface draws, and on which thread.

use std::assert_matches;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use relais_raster::{DrawThread, Error, Pass, Picture, PixelRect, Request, Surface, Viewport};
use relais_scene::DrawingKit;
use relais_scene::kurbo::{Affine, Rect};

use crate::fixtures::{Item, Items};

const VIEWPORT: Viewport = Viewport::new(800, 600);

fn create_square_picture() -> Items {
    Items::new([Item::square(10.0, 10.0, 20.0)])
}

fn create_drawn_surface() -> (DrawThread, Surface) {
    let thread = DrawThread::new(|| ());
    let mut surface = Surface::new();
    surface.set_viewport(VIEWPORT).unwrap();
    assert_eq!(surface.request_frame(&thread, create_square_picture).unwrap(), Request::Drawing);
    assert!(surface.wait_for_frame().unwrap());
    surface.take_changes();
    assert_eq!(surface.take_tiles().len(), 12);
    (thread, surface)
}

/// A picture that blocks until it receives a message, or the sender is dropped.
fn create_blocking_picture(unblock_receiver: Receiver<()>) -> impl Picture + Send {
    move |_: &mut dyn DrawingKit, _: &Pass| _ = unblock_receiver.recv()
}

#[test]
fn an_idle_surface_takes_no_snapshot() {
    let (thread, mut surface) = create_drawn_surface();
    surface.set_viewport(VIEWPORT).unwrap();
    surface.damage(Rect::new(5000.0, 0.0, 5010.0, 10.0));
    assert_eq!(surface.request_frame(&thread, || -> Items { unreachable!() }).unwrap(), Request::Idle);
    assert!(surface.take_changes().rects.is_empty());
}

#[test]
fn small_damage_is_drawn_synchronously_and_changes_one_tile() {
    let (thread, mut surface) = create_drawn_surface();
    let before = surface.statistics();
    surface.damage(Rect::new(10.2, 10.2, 10.2, 29.7));
    assert_eq!(surface.request_frame(&thread, create_square_picture).unwrap(), Request::Shown);
    assert_eq!(surface.take_changes().rects, [PixelRect::new(9, 9, 11, 31)]);
    surface.take_tiles();
    let after = surface.statistics();
    assert_eq!(after.threaded_frames, before.threaded_frames);
    assert_eq!((after.pixels_drawn - before.pixels_drawn, after.tiles_changed - before.tiles_changed), (44, 1));
}

#[test]
fn small_damage_over_the_work_budget_uses_the_draw_thread() {
    let (thread, mut surface) = create_drawn_surface();
    surface.damage(Rect::new(10.0, 10.0, 40.0, 40.0));
    let overlapping_squares = Items::new(vec![Item::square(12.0, 12.0, 25.0); 10_000]);
    let before = surface.frame().to_image();
    assert_eq!(surface.request_frame(&thread, || overlapping_squares).unwrap(), Request::Drawing);
    assert_eq!(surface.frame().to_image(), before);
    surface.wait_for_frame().unwrap();
    assert_eq!(surface.frame().to_image().color(35, 35).unwrap().g, 0);
}

#[test]
fn unchanged_shapes_are_not_traced_again_and_allocate_nothing() {
    let (thread, mut surface) = create_drawn_surface();
    let squares = Items::new((0..20).map(|index| Item::square(f64::from(index) * 2.5, 10.0, 20.0)));
    let mut repaint = || {
        let before = surface.statistics().shapes_traced;
        surface.damage(Rect::new(0.0, 0.0, 80.0, 40.0));
        assert_eq!(surface.request_frame(&thread, || squares.clone()).unwrap(), Request::Shown);
        surface.statistics().shapes_traced - before
    };
    assert_eq!([repaint(), repaint(), repaint()], [20, 20, 0]);
    assert_eq!(allocation_counter::measure(|| _ = repaint()).count_total, 0);
}

#[test]
fn subpixel_shapes_are_not_traced() {
    let (thread, mut surface) = create_drawn_surface();
    let before = surface.statistics().shapes_traced;
    surface.damage_all();
    surface.request_frame(&thread, || Items::new(vec![Item::square(5.2, 5.2, 1.9); 1000])).unwrap();
    surface.wait_for_frame().unwrap();
    assert_eq!(surface.statistics().shapes_traced, before);
    assert_eq!(surface.frame().to_image().color(6, 6).unwrap().g, 0);
}

#[test]
fn a_long_pan_draws_each_pixel_once() {
    let (thread, mut surface) = create_drawn_surface();
    let before = surface.statistics();
    for step in 1..=128 {
        let transform = Affine::translate((f64::from(step) * -8.0 + 1e-9, 0.0));
        surface.set_viewport(Viewport { transform, ..VIEWPORT }).unwrap();
        assert_eq!(surface.request_frame(&thread, create_square_picture).unwrap(), Request::Shown);
        let changes = surface.take_changes();
        assert_eq!((changes.scroll, changes.rects), ((-8, 0), vec![PixelRect::new(792, 0, 800, 600)]));
    }
    assert_eq!(surface.statistics().pixels_drawn - before.pixels_drawn, 1024 * 600);
}

#[test]
fn a_pan_scrolls_only_around_the_shapes() {
    let (thread, mut surface) = create_drawn_surface();
    surface.set_viewport(Viewport { transform: Affine::translate((8.0, 0.0)), ..VIEWPORT }).unwrap();
    surface.request_frame(&thread, create_square_picture).unwrap();
    let scrolled = surface.take_changes().scrolled;
    assert!(scrolled.contains(PixelRect::new(2, 10, 38, 30)), "{scrolled:?}");
    assert!(PixelRect::new(0, 0, 50, 50).contains(scrolled), "{scrolled:?}");
}

#[test]
fn the_previous_frame_stays_current_while_a_slow_one_is_drawn() {
    let (_, mut surface) = create_drawn_surface();
    let (unblock_sender, unblock_receiver) = channel();
    let (wake, wake_receiver) = channel();
    let thread = DrawThread::new(move || wake.send(()).unwrap());
    surface.set_viewport(Viewport { transform: Affine::scale(2.0), ..VIEWPORT }).unwrap();
    surface.request_frame(&thread, || create_blocking_picture(unblock_receiver)).unwrap();
    surface.set_viewport(Viewport { transform: Affine::scale(4.0), ..VIEWPORT }).unwrap();
    assert_eq!(surface.request_frame(&thread, create_square_picture).unwrap(), Request::Drawing);
    assert!(!surface.take_frame().unwrap());
    assert_eq!(surface.frame_to_view(), Affine::scale(4.0));

    unblock_sender.send(()).unwrap();
    wake_receiver.recv().unwrap();
    assert!(surface.take_frame().unwrap());
    assert_eq!(surface.frame_to_view(), Affine::scale(2.0));
    assert!(surface.needs_frame());
}

#[test]
fn a_panic_is_reported_and_the_next_change_redraws_the_frame() {
    let (thread, mut surface) = create_drawn_surface();
    let before = surface.frame().to_image();
    surface.damage_all();
    surface.request_frame(&thread, || |_: &mut dyn DrawingKit, _: &Pass| panic!("broken graphic")).unwrap();
    assert_matches!(surface.wait_for_frame(), Err(Error::Panicked(message)) if message == "broken graphic");
    assert_eq!(surface.frame().to_image(), before);
    assert!(!surface.needs_frame());

    surface.damage(Rect::new(500.0, 500.0, 501.0, 501.0));
    surface.request_frame(&thread, || Items::new([])).unwrap();
    surface.wait_for_frame().unwrap();
    assert_eq!(surface.frame().to_image(), Items::new([]).render(&VIEWPORT));
}

#[test]
fn dropping_a_busy_thread_neither_waits_nor_wakes() {
    let (_, mut surface) = create_drawn_surface();
    let (unblock_sender, unblock_receiver) = channel();
    let (wake, wake_receiver) = channel::<()>();
    let thread = DrawThread::new(move || wake.send(()).unwrap());
    surface.damage_all();
    surface.request_frame(&thread, || create_blocking_picture(unblock_receiver)).unwrap();
    drop(thread);
    drop(unblock_sender);
    assert!(surface.wait_for_frame().unwrap());
    assert!(wake_receiver.recv_timeout(Duration::from_secs(5)).is_err());
}

#[test]
fn tiles_can_be_read_on_another_thread() {
    let (thread, mut surface) = create_drawn_surface();
    surface.damage(Rect::new(10.0, 10.0, 20.0, 20.0));
    surface.request_frame(&thread, create_square_picture).unwrap();
    let tiles = std::thread::scope(|scope| scope.spawn(|| surface.take_tiles()).join().unwrap());
    assert_eq!(tiles[0].texture.as_ref().unwrap().color(15, 15).unwrap().g, 0);
}
