//! The types that Trowel's parts share. Nothing here does I/O, and all of it builds for wasm.

mod account;
mod action;
mod choice;
pub mod diff;
mod draft;
mod edit;
mod failure;
mod field;
pub mod file;
pub mod grid;
pub mod limits;
mod modifier;
mod page;
mod patch;
mod pick;
mod preview;
mod review;
mod scraper;
pub mod tree;

pub use account::{Role, User};
pub use action::{Action, ActionId, ActionKind, Condition, DataType, Rule, SelectorType};
pub use choice::{Choice, ChoiceLabel};
pub use draft::{Draft, Imported, Publication, Saved, ScraperLabel};
pub use edit::{Children, Edit, FieldChange, Place, unused_key};
pub use failure::{Failure, Problem};
pub use field::Field;
pub use modifier::{DateOrder, Modifier};
pub use page::{Fact, PageFacts};
pub use pick::{Pick, PickRequest, Picked};
pub use preview::{
    ActionOutcome, HOVER_ATTRIBUTE, Highlight, MATCH_ATTRIBUTE, NODE_ATTRIBUTE, Preview, PreviewRequest,
    ResultTable, Sample, SampleId, Step, Trace,
};
pub use review::{Mend, Review, SampleCheck, Version};
pub use scraper::{Scraper, ScraperId, Status, slug};
