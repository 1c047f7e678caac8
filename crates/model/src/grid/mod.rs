//! A table is declared once, as a [`Table`]. Its list, forms, filters and CSV all follow from that.

mod query;
mod tables;

use serde::{Deserialize, Serialize};

pub use query::{Page, Query, Row};
pub use tables::TableId;

use crate::{Children, ChoiceLabel, FieldChange, Role, Status};

#[derive(Debug)]
pub struct Table {
    pub title: &'static str,
    /// What one row is called.
    pub noun: &'static str,
    pub path: &'static str,
    pub reader: Role,
    /// None if rows cannot be added, changed or removed.
    pub writer: Option<Role>,
    /// A button in each row, which sends [`Command::Restore`].
    pub can_restore: bool,
    /// The first is `id`.
    pub columns: &'static [Column],
    /// The column that names a row in messages.
    pub name_column: &'static str,
    /// Column keys. One with `-` in front sorts downwards.
    pub default_sort: &'static [&'static str],
    pub can_duplicate: bool,
    /// Whether rows can have children, which a removal may keep.
    pub is_tree: bool,
    pub removal_warning: &'static str,
}

impl Table {
    pub fn position(&self, key: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.key == key)
    }

    pub fn column(&self, key: &str) -> Option<&'static Column> {
        self.columns.iter().find(|column| column.key == key)
    }

    /// Whether rows can be enabled and disabled.
    pub fn has_status(&self) -> bool {
        self.column("status").is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// Text in a fixed-width font.
    Code,
    LongText,
    Number,
    /// `1` or `0`.
    Flag,
    /// An instant in RFC 3339, UTC.
    Time,
    Choice(&'static [ChoiceLabel]),
    /// A choice that can be left empty, with the label for that.
    OptionalChoice(&'static str, &'static [ChoiceLabel]),
    /// A scraper's id.
    Scraper,
    /// The id of an action in the scraper that the row's `id_scraper` names.
    Action,
    /// Written, and never read back.
    Password,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    InsertOnly,
    Editable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    pub access: Access,
    pub in_list: bool,
    /// Where a cell leads. `{key}` stands for the row's value in that column.
    pub link: Option<&'static str>,
    /// What the insert form starts with.
    pub initial: &'static str,
    pub hint: &'static str,
}

impl Column {
    const fn new(key: &'static str, label: &'static str, kind: Kind) -> Self {
        Self { key, label, kind, access: Access::Editable, in_list: true, link: None, initial: "", hint: "" }
    }

    const fn access(self, access: Access) -> Self {
        Self { access, ..self }
    }

    const fn read_only(self) -> Self {
        self.access(Access::ReadOnly)
    }

    const fn unlisted(self) -> Self {
        Self { in_list: false, ..self }
    }

    const fn link(self, link: &'static str) -> Self {
        Self { link: Some(link), ..self }
    }

    const fn initial(self, initial: &'static str) -> Self {
        Self { initial, ..self }
    }

    const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub fn is_searched(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Code | Kind::LongText)
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Flag | Kind::Scraper | Kind::Action)
    }

    /// The values that it can hold, if they are few.
    pub fn choices(&self) -> &'static [ChoiceLabel] {
        match self.kind {
            Kind::Choice(choices) | Kind::OptionalChoice(_, choices) => choices,
            Kind::Flag => &[("1", "Yes"), ("0", "No")],
            _ => &[],
        }
    }
}

/// A change made through a grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Insert { values: Vec<FieldChange> },
    Update { id: i64, changes: Vec<FieldChange> },
    Restore { id: i64 },
    Duplicate { id: i64 },
    SetStatus { ids: Vec<i64>, status: Status },
    Remove { ids: Vec<i64>, children: Children },
}
