use serde::{Deserialize, Serialize};

use crate::choice::choices;
use crate::{Choice, Modifier};

pub type ActionId = i64;

choices! {
    #[derive(Default)]
    ActionKind {
        #[default]
        Get = "get", "Get a value";
        Exist = "exist", "Exists";
        Wait = "wait", "Wait";
        Click = "click", "Click";
        Type = "type", "Type";
        ScrollTo = "scrollTo", "Scroll to";
        ScrollBottom = "scrollBottom", "Scroll down";
        Follow = "follow", "Follow link";
        Paginate = "paginate", "Paginate";
    }
}

choices! {
    #[derive(Default)]
    SelectorType {
        #[default]
        Css = "css", "CSS";
        Xpath = "xpath", "XPath";
        Regexp = "regexp", "Regexp";
        JsonPath = "jsonpath", "JSONPath";
        JsonLd = "jsonld", "JSON-LD";
    }
}

choices! {
    DataType {
        CleanText = "clean_text", "Text";
        Text = "text", "Raw text";
        Html = "html", "HTML";
        Attr = "attr", "Attribute";
        Url = "url", "Address";
        Img = "img", "Image source";
        Array = "array", "List";
        Object = "object", "Object";
        Table = "table", "Table";
        Json = "json", "JSON";
        File = "file", "File";
        Page = "page", "Page fact";
    }
}

choices! {
    Condition {
        Eq = "eq", "equal to";
        NotEq = "noteq", "not equal to";
        Less = "less", "fewer than";
        Greater = "greater", "more than";
        Count = "count", "exactly (count)";
    }
}

impl Condition {
    pub fn holds(self, matches: i64, value: i64) -> bool {
        match self {
            Self::Count | Self::Eq => matches == value,
            Self::NotEq => matches != value,
            Self::Less => matches < value,
            Self::Greater => matches > value,
        }
    }
}

/// What one action does, apart from its place in the tree. Empty text stands for no value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub action: ActionKind,
    pub selector_type: SelectorType,
    pub selector: String,
    pub data_key: String,
    pub data_type: Option<DataType>,
    pub data_attribute: String,
    pub data_regexp: String,
    pub modifiers: Vec<Modifier>,
    pub is_required: bool,
    pub condition_type: Option<Condition>,
    pub condition_value: Option<i64>,
    /// Text, or a request as a JSON object.
    pub input: String,
    pub repeat: Option<i64>,
    pub container_name: String,
    pub note: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub id: ActionId,
    pub order_index: i64,
    pub rule: Rule,
    /// In the order in which they run.
    pub child: Vec<Action>,
}

impl Action {
    pub fn new(rule: Rule) -> Self {
        Self { rule, ..Self::default() }
    }

    /// Whether it only narrows the search for its children, and writes nothing itself.
    pub fn is_container(&self) -> bool {
        self.rule.action == ActionKind::Get
            && match self.rule.data_type {
                None => true,
                Some(DataType::Array | DataType::Object | DataType::Table) => false,
                Some(_) => !self.child.is_empty(),
            }
    }

    /// Whether it can be given children without ceasing to do what it does.
    pub fn takes_children(&self) -> bool {
        self.rule.action != ActionKind::Get
            || self.is_container()
            || matches!(self.rule.data_type, Some(DataType::Array | DataType::Object | DataType::Table))
    }

    /// The key that it writes in the result, if any.
    pub fn key(&self) -> Option<&str> {
        let writes = matches!(self.rule.action, ActionKind::Get | ActionKind::Exist) && !self.is_container();
        (writes && !self.rule.data_key.is_empty()).then_some(&self.rule.data_key)
    }

    /// A short name for lists and messages.
    pub fn title(&self) -> &str {
        let Rule { action, container_name, data_type, .. } = &self.rule;
        match self.key() {
            Some(key) => key,
            None if !container_name.is_empty() => container_name,
            None if self.is_container() => "Container",
            None if *action == ActionKind::Get => data_type.map_or("", Choice::label),
            None => action.label(),
        }
    }
}
