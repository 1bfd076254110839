//! The recorded drawing calls of custom graphics. Their text is stored as outlines.

use std::sync::Arc;

use relais_scene::kurbo::{Affine, Rect};
use relais_scene::peniko::ImageBrush;
use relais_scene::{DrawContext, DrawingKit, Picture, Primitive, StyleRef};
use serde::{Deserialize, Serialize};

use super::{ImageReference, ImageTable, Matrix, Outline, Style, to_affine, to_corners, to_matrix, to_rect};
use crate::error::EntryError;
use crate::images::ImageRecord;

serde_struct! {
    PictureStep {
        draw: Operation,
    }
    optional {
        transform: Option<Matrix>,
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub enum Operation {
    Shape {
        outline: Outline,
        style: Style,
    },
    Image {
        source: ImageReference,
        corners: [f64; 4],
    },
    PushLayer {
        #[serde(skip_serializing_if = "Option::is_none")]
        clip: Option<Outline>,
        opacity: f32,
    },
    PopLayer,
}

pub fn to_steps(picture: &Picture, images: &mut ImageTable) -> Vec<PictureStep> {
    let mut recorder = StepRecorder { steps: Vec::new(), images };
    picture.replay(&DrawContext::new(Affine::IDENTITY, Rect::ZERO), &mut recorder);
    recorder.steps
}

pub fn to_picture(steps: &[PictureStep], images: &[Arc<ImageRecord>]) -> Result<Picture, EntryError> {
    let mut picture = Picture::default();
    for PictureStep { draw, transform } in steps {
        let transform = to_affine(*transform);
        match draw {
            Operation::Shape { outline, style } => outline.with_primitive(|shape| {
                let style = relais_scene::Style::from(style);
                picture.shape(shape, style.as_ref(), &DrawContext::new(transform, shape.bounds()));
            })?,
            Operation::Image { source, corners } => {
                picture.image(&source.to_brush(images)?, &DrawContext::new(transform, to_rect(*corners)));
            }
            Operation::PushLayer { clip: Some(clip), opacity } => {
                clip.with_primitive(|clip| picture.push_layer(Some(clip), *opacity, transform))?;
            }
            Operation::PushLayer { clip: None, opacity } => picture.push_layer(None, *opacity, transform),
            Operation::PopLayer => picture.pop_layer(),
        }
    }
    Ok(picture)
}

struct StepRecorder<'a> {
    steps: Vec<PictureStep>,
    images: &'a mut ImageTable,
}

impl StepRecorder<'_> {
    fn push(&mut self, draw: Operation, transform: Affine) {
        self.steps.push(PictureStep { draw, transform: to_matrix(transform) });
    }
}

impl DrawingKit for StepRecorder<'_> {
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, placement: &DrawContext) {
        self.push(Operation::Shape { outline: shape.into(), style: style.into() }, placement.transform);
    }

    fn image(&mut self, image: &ImageBrush, placement: &DrawContext) {
        let source = self.images.add(image);
        self.push(Operation::Image { source, corners: to_corners(placement.bounds) }, placement.transform);
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine) {
        self.push(Operation::PushLayer { clip: clip.map(Outline::from), opacity }, transform);
    }

    fn pop_layer(&mut self) {
        self.push(Operation::PopLayer, Affine::IDENTITY);
    }
}
