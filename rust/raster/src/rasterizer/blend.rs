//! Blends one block of pixels at a time. Channels are processed in pairs, as the 16-bit halves of each pixel.

use fearless_simd::{prelude::*, u16x32, u32x16};
use relais_scene::peniko::color::Rgba8;

const EVEN_BYTES: u32 = 0x00ff_00ff;

/// The weight that replaces a pixel completely.
pub(super) const FULL_WEIGHT: u32 = 256;

/// Converts `color` to a pixel with an alpha of 255.
#[inline(always)]
pub(super) fn to_opaque_pixel(color: Rgba8) -> u32 {
    u32::from_be_bytes([u8::MAX, color.r, color.g, color.b])
}

#[inline(always)]
fn split_channels<S: Simd>(pixels: u32x16<S>) -> (u16x32<S>, u16x32<S>) {
    ((pixels & EVEN_BYTES).bitcast(), pixels.bitcast::<u16x32<S>>() >> 8)
}

/// Packs the high byte of each channel into pixels.
#[inline(always)]
fn join_channels<S: Simd>(red_blue: u16x32<S>, alpha_green: u16x32<S>) -> u32x16<S> {
    ((red_blue >> 8) | (alpha_green & 0xff00)).bitcast()
}

#[inline(always)]
fn duplicate_halves<S: Simd>(value: u32x16<S>) -> u16x32<S> {
    (value | (value << 16)).bitcast()
}

/// Interpolates from `under` to `over` by `weight` / 256. `rounding` is below 256, and 128 rounds to nearest.
#[inline(always)]
pub(super) fn mix<S: Simd>(under: u32x16<S>, over: u32x16<S>, weight: u32x16<S>, rounding: u16) -> u32x16<S> {
    let weight = duplicate_halves(weight);
    let under_weight = u16x32::splat(weight.simd, FULL_WEIGHT as u16) - weight;
    let under = split_channels(under);
    let over = split_channels(over);
    join_channels(
        over.0 * weight + under.0 * under_weight + rounding,
        over.1 * weight + under.1 * under_weight + rounding,
    )
}

/// Composites the premultiplied pixels `over`, scaled by `weight` / 256, on `under`.
#[inline(always)]
pub(super) fn source_over<S: Simd>(under: u32x16<S>, over: u32x16<S>, weight: u32x16<S>) -> u32x16<S> {
    let over = mix(u32x16::splat(over.simd, 0), over, weight, 128);
    let under_weight = duplicate_halves((over >> 24) ^ 0xff);
    let under = split_channels(under);
    let red_blue = under.0 * under_weight + 128;
    let alpha_green = under.1 * under_weight + 128;
    // Adding the high byte makes the shift in `join_channels` divide by 255.
    let under = join_channels(red_blue + (red_blue >> 8), alpha_green + (alpha_green >> 8));
    under.to_bytes().saturating_add(over.to_bytes()).bitcast()
}

/// Converts `opacity` to the fixed-point factor that [`compute_weight`] takes.
#[inline(always)]
pub(super) fn to_opacity_factor<S: Simd>(simd: S, opacity: f32) -> u32x16<S> {
    u32x16::splat(simd, (opacity * (FULL_WEIGHT as f32 * 65536.0 / 255.0)) as u32)
}

/// The blend weight for a `coverage` of 0 to 255.
#[inline(always)]
pub(super) fn compute_weight<S: Simd>(coverage: u32x16<S>, opacity_factor: u32x16<S>) -> u32x16<S> {
    (coverage * opacity_factor + (1 << 15)) >> 16
}
