use std::fmt;
use std::path::Path;

use relais_base::file_io::{self, WriteError};
use relais_base::{LoadError, Location};
use relais_scene::{GraphicId, Scene};
use relais_stage::{Graphic, Stage, View};

use crate::build::{Assets, build_scene};
use crate::capture::capture_scene;
use crate::error::{EntryError, add_entry_context, convert_entries};
use crate::format::{self, ImageEntry, ImageLoader};
use crate::images::get_document_directory;
use crate::reuse::{ReusedGraphics, clear_for_reuse};
use crate::{Error, LeftOut, MAX_BYTES, MAX_SVG_BYTES, Result, json, nodes, svg};

/// The validated content of a stage file. It is `Send`, so it can be read or written on another thread.
pub struct Document {
    file: format::File,
    assets: Assets,
    warnings: Vec<LoadError>,
}

impl Document {
    /// Copies the root of `stage` with its descendants, and the data nodes. Custom graphics are painted first.
    pub fn of(stage: &Stage) -> Result<Self> {
        stage.paint_dirty_graphics()?;
        let (mut file, assets, indexes) = stage.with_scene(|scene| Ok(capture_scene(scene)))??;
        file.nodes = nodes::capture_nodes(stage, &indexes)?;
        Ok(Self { file, assets, warnings: Vec::new() })
    }

    /// Reads a stage file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse_at(path.as_ref(), &file_io::read_bounded(path.as_ref(), MAX_BYTES)?)
    }

    /// Parses the bytes of a stage file. `path` is used in error messages, and image links are relative to it.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self> {
        Self::parse_at(Path::new(path), bytes)
    }

    fn parse_at(path: &Path, bytes: &[u8]) -> Result<Self> {
        let name = path.to_string_lossy();
        let mut file = json::parse_file(&name, bytes)?;
        let directory = get_document_directory(path).unwrap_or_default();
        let mut loader = ImageLoader::new(&directory);
        let mut warnings = Vec::new();
        let images = convert_entries("images", &std::mem::take(&mut file.images), |index, entry| {
            loader.load(entry, |error| warnings.push(add_entry_context("images", index, error)))
        });
        let assets = images.and_then(|images| Assets::new(&file, images));
        Self::validate(&name, file, assets, warnings)
    }

    /// Reads an SVG file, and lists the unsupported features that were omitted. No other file is opened.
    pub fn read_svg(path: impl AsRef<Path>) -> Result<(Self, Vec<LeftOut>)> {
        Self::parse_svg(&path.as_ref().to_string_lossy(), &file_io::read_bounded(path.as_ref(), MAX_SVG_BYTES)?)
    }

    /// As [`Self::read_svg`], for the bytes of a file. `name` is used in error messages.
    pub fn parse_svg(name: &str, bytes: &[u8]) -> Result<(Self, Vec<LeftOut>)> {
        let (file, images, left_out) = svg::convert_svg(name, bytes)?;
        let assets = Assets::new(&file, images.records);
        Ok((Self::validate(name, file, assets, Vec::new())?, left_out))
    }

    /// Builds `file` in a temporary scene, so that a load cannot fail after it has begun to modify a stage.
    fn validate(
        name: &str,
        file: format::File,
        assets: Result<Assets, EntryError>,
        mut warnings: Vec<EntryError>,
    ) -> Result<Self> {
        let location = Location::file(name);
        let locate = |error: EntryError| location.error(error.to_string());
        let assets = assets.map_err(locate)?;
        let mut scene = Scene::new();
        let root = scene.root();
        warnings.extend(
            build_scene(&file, &assets, &mut scene, root, &ReusedGraphics::default()).map_err(locate)?.warnings,
        );
        nodes::validate_nodes(&file).map_err(locate)?;
        Ok(Self { file, assets, warnings: warnings.into_iter().map(locate).collect() })
    }

    /// The problems that did not prevent reading the file, such as a missing linked image. [`Self::load_into`] and
    /// [`Self::add_to`] pass them to the stage's error handler.
    pub fn warnings(&self) -> &[LoadError] {
        &self.warnings
    }

    /// The stage file as UTF-8. Equal stages give equal bytes. Image links have absolute paths.
    pub fn to_json(&self) -> Result<Vec<u8>> {
        self.serialize(None)
    }

    /// Writes the stage file [atomically](file_io::write_atomically). Image links are relative to `path`.
    pub fn write(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let directory = get_document_directory(path).map_err(|cause| WriteError { path: path.into(), cause })?;
        Ok(file_io::write_atomically(path, &self.serialize(Some(&directory))?)?)
    }

    fn serialize(&self, directory: Option<&Path>) -> Result<Vec<u8>> {
        let images =
            convert_entries("images", &self.assets.images, |_, record| ImageEntry::from_record(record, directory));
        let output = json::print_file(&self.file, &images.map_err(|error| Error::Unsavable(error.to_string()))?)?;
        // The scene validates each value that it is given, but one that it derives from them can overflow.
        if output.may_overflow
            && let Err(Error::Rejected(LoadError { location, cause })) = Self::parse("", &output.bytes)
        {
            // A syntax error has a line, which is one entry. Any other error names its entry.
            let mut lines = output.bytes.split(|byte| *byte == b'\n');
            let entry = location.line.checked_sub(1).and_then(|index| lines.nth(index as usize));
            let detail = entry.map_or(cause, |entry| String::from_utf8_lossy(entry.trim_ascii()).into_owned());
            return Err(Error::Unsavable(location.error(format!("a coordinate has overflowed: {detail}")).cause));
        }
        Ok(output.bytes)
    }

    /// Replaces the children of the root of `stage`, and its data nodes. Cancels gestures and discards the undo
    /// steps of `stage`.
    ///
    /// A graphic keeps its id, its node and its interactor if the file has one with the same node name and type.
    ///
    /// A data node without a graphic keeps its interactor. It takes the properties of the file's node of the same
    /// name. If there is none, it is removed unless it has an interactor.
    pub fn load_into(&self, stage: &Stage) -> Result {
        let is_in_document =
            |view: &View| view.root().with_scene(|scene, id| Ok(scene.is_in_document(id))).unwrap_or(false);
        let mut views = stage.views();
        views.retain(is_in_document);
        stage.replace_document(|| {
            let reused = clear_for_reuse(stage, &self.file)?;
            nodes::replace_nodes(stage, &self.file.nodes, &self.build_in(&stage.root(), &reused)?)
        })??;
        for view in views.iter().filter(|view| view.is_valid() && !is_in_document(view)) {
            stage.report(&format!(
                "load: a view still shows the previous document, because the file has no graphic with the name and \
                 type of its `root`, {:?}",
                view.root()
            ));
        }
        self.report_warnings(stage);
        Ok(())
    }

    /// Adds the document as a new group on top of the children of `parent`, in one undo step.
    pub fn add_to(&self, parent: &Graphic) -> Result<Graphic> {
        let stage = parent.stage()?;
        let group = stage.transact("Import", || {
            let group = parent.add_group()?;
            nodes::add_nodes(&stage, &self.file.nodes, &self.build_in(&group, &ReusedGraphics::default())?)
                .map(|()| group)
        })?;
        self.report_warnings(&stage);
        Ok(group)
    }

    fn build_in(&self, root: &Graphic, reused: &ReusedGraphics) -> Result<Vec<GraphicId>> {
        let built = root.with_scene(|scene, root| {
            let built = build_scene(&self.file, &self.assets, scene, root, reused);
            // The visibility of a node is relative to that of its graphic, which a deck or a target may determine.
            scene.run_passes();
            Ok(built)
        })?;
        Ok(built.map_err(|error| Location::file("document").error(error.to_string()))?.graphics)
    }

    fn report_warnings(&self, stage: &Stage) {
        for warning in &self.warnings {
            stage.report(warning);
        }
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Document({} graphics, {} nodes)", self.file.graphics.len(), self.file.nodes.len())
    }
}
