//! A level as an editor sees it: a grid of cells, things to put in them, and properties to change.

use arcade_devices::{DrawCommand, Sheet};

/// A column and a row, counted from 0 at the top left.
pub type Cell = (i32, i32);

/// One version of a level. It never changes: an edit gives the text of the next version.
pub trait LevelDraft: Send + Sync {
    /// Returns the level's whole text.
    fn text(&self) -> &str;

    /// Returns the level's title.
    fn title(&self) -> &str;

    /// Returns the level's [`crate::Lap::course`], or `None` if it cannot be raced.
    fn course(&self) -> Option<String>;

    /// Returns the number of columns and of rows.
    fn size(&self) -> (i32, i32);

    /// Returns the side of a cell, in the pixels of [`Self::picture`].
    fn cell_side(&self) -> i32;

    /// Returns the commands that draw the whole level, with its top left at (0, 0).
    fn picture(&self) -> Vec<DrawCommand>;

    /// Lists what can be put in a cell. Those of one group are next to each other.
    fn stamps(&self) -> Vec<Stamp>;

    /// Lists the links, each from a thing to what it works.
    fn links(&self) -> Vec<(Cell, Cell)>;

    /// Names what is in a cell.
    fn name_at(&self, cell: Cell) -> String;

    /// Lists what can be changed about the thing in a cell or, with `None`, about the whole level.
    fn properties(&self, cell: Option<Cell>) -> Vec<Property>;

    /// Returns the text that the level has after `edit`. An error is a sentence for the player.
    fn edited(&self, edit: &Edit) -> Result<String, String>;

    /// Fails with a sentence for the player if the level cannot be played.
    fn check(&self) -> Result<(), String>;

    /// Lists what would spoil a level that can be played. It may take a good part of a second.
    fn warnings(&self) -> Vec<String>;

    /// Returns a setting that starts the player in a cell, or in the first free one above it.
    fn start_at(&self, cell: Cell) -> Option<(&'static str, String)>;
}

/// Something that can be put in a cell.
#[derive(Clone, Debug)]
pub struct Stamp {
    /// The heading that it is listed under.
    pub group: &'static str,
    /// Its name, which no other stamp has.
    pub name: &'static str,
    /// The sheet that holds its picture.
    pub sheet: Sheet,
    /// The frame of its picture.
    pub frame: usize,
    /// Whether a stroke puts down only one, as for an enemy, and not a trail, as for the ground.
    pub is_single: bool,
}

/// One thing that can be changed about a level or about something in it.
#[derive(Clone, Debug)]
pub struct Property {
    /// Its label, by which an [`Edit`] names it.
    pub name: &'static str,
    /// Its present value.
    pub value: String,
    /// The values that it takes.
    pub kind: PropertyKind,
}

/// The values that a [`Property`] takes.
#[derive(Clone, Debug)]
pub enum PropertyKind {
    /// One of these.
    Choice(Vec<&'static str>),
    /// A whole number, which can be typed or stepped.
    Number,
    /// Text of at most this many characters.
    Text(usize),
    /// A picture file. The sheet is the art that is in use now.
    Picture(Sheet),
}

/// A change to a level.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Puts the [`Stamp`] with this name in each of the cells.
    Stamp(&'static str, Vec<Cell>),
    /// Takes the front layer out of each of the cells.
    Erase(Vec<Cell>),
    /// Makes the thing in the first cell work the thing in the second.
    Link(Cell, Cell),
    /// Gives a value to the [`Property`] with this name, of a cell or of the whole level.
    Set(Option<Cell>, &'static str, String),
    /// Gives the bytes of a file to the picture [`Property`] with this name. `None` takes it away.
    SetPicture(&'static str, Option<Vec<u8>>),
}
