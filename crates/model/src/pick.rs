//! A click on an element of the preview, and what the server makes of it. Elements go by node id.

use serde::{Deserialize, Serialize};

use crate::{Action, ActionId, Rule, SampleId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PickRequest {
    pub sample: SampleId,
    pub actions: Vec<Action>,
    pub pick: Pick,
}

/// With `as_text` a link gives its text. `replaces` is the action that an earlier click made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pick {
    Field {
        node: u32,
        as_text: bool,
        replaces: Option<ActionId>,
    },
    /// The list that the element is in an item of, with the element as its field.
    List {
        node: u32,
        as_text: bool,
        replaces: Option<ActionId>,
    },
    /// A list's items, with and without those that hold these elements.
    Items {
        list: ActionId,
        included: Vec<u32>,
        excluded: Vec<u32>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Picked {
    /// An action reads this element already, for this row of the result.
    Known {
        action: ActionId,
        row: usize,
    },
    Field {
        parent: Option<ActionId>,
        rule: Box<Rule>,
        /// The element and those around it within its scope, outermost first, each with a name.
        path: Vec<(u32, String)>,
        first_child: Option<u32>,
        /// How many items there are in the list that it is part of. 0 if there is none.
        alike: usize,
        is_link: bool,
    },
    List {
        parent: Option<ActionId>,
        action: Box<Action>,
    },
    Selector(String),
}
