use super::Kind::{Code, Flag, LongText, Number, OptionalChoice, Password, Text, Time};
use super::{Access, Column, Kind, Table};
use crate::choice::choices;
use crate::{
    Action, ActionKind, Choice, ChoiceLabel, Condition, DataType, Field, Role, SelectorType, Status,
};

choices! {
    TableId {
        Scrapers = "scrapers", "Scrapers";
        Actions = "actions", "Actions";
        Removed = "removed", "Removed";
        Users = "users", "Users";
        Audit = "audit", "Audit";
    }
}

impl TableId {
    pub fn table(self) -> &'static Table {
        match self {
            Self::Scrapers => &SCRAPERS,
            Self::Actions => &ACTIONS,
            Self::Removed => &REMOVED,
            Self::Users => &USERS,
            Self::Audit => &AUDIT,
        }
    }

    /// Whether a form shows a column, given what it holds in the others.
    pub fn applies(self, key: &str, value_of: impl Fn(&str) -> String) -> bool {
        let (Self::Actions, Ok(field)) = (self, Field::parse(key)) else { return true };
        let mut action = Action::default();
        for other in [Field::Action, Field::DataType, Field::Input, Field::ConditionType] {
            let _half_typed = action.rule.set_text(other, &value_of(other.name()));
        }
        if !matches!(value_of("children").as_str(), "" | "0") {
            action.child.push(Action::default());
        }
        field.applies_to(&action)
    }
}

const ID: Column = Column::new("id", "ID", Number).read_only();
const STATUS: Column = Column::new("status", "Status", Kind::Choice(Status::LABELS)).initial("active");
const PUBLICATION: &[ChoiceLabel] =
    &[("published", "Published"), ("changed", "Unpublished changes"), ("draft", "Never published")];

const SCRAPERS: Table = Table {
    title: "Scrapers",
    noun: "scraper",
    path: "/manage/scrapers/",
    reader: Role::Viewer,
    writer: Some(Role::Editor),
    can_restore: false,
    columns: &[
        ID.unlisted(),
        Column::new("name", "Name", Text).link("/manage/scrapers/{id}/editor"),
        Column::new("ident", "Ident", Code).hint("What programs call it."),
        Column::new("url_expression", "URL expression", Code)
            .hint("A regular expression for the pages that it fits."),
        STATUS,
        Column::new("publication", "Publication", Kind::Choice(PUBLICATION)).read_only(),
        Column::new("version", "Version", Number).read_only().unlisted(),
        Column::new("actions", "Actions", Number)
            .read_only()
            .link("/manage/scrapers/actions/?id_scraper={id}&id_parent=0"),
        Column::new("updated_at", "Changed (UTC)", Time).read_only(),
    ],
    name_column: "name",
    default_sort: &["name"],
    can_duplicate: true,
    is_tree: false,
    removal_warning: "It can be restored later, under Removed.",
};

const fn field(field: Field, kind: Kind) -> Column {
    let (key, label) = Field::LABELS[field as usize];
    Column::new(key, label, kind)
}

const ACTIONS: Table = Table {
    title: "Actions",
    noun: "action",
    path: "/manage/scrapers/actions/",
    reader: Role::Viewer,
    writer: Some(Role::Editor),
    can_restore: false,
    columns: &[
        ID.link("/manage/scrapers/{id_scraper}/editor?action={id}"),
        Column::new("id_scraper", "Scraper ID", Kind::Scraper).access(Access::InsertOnly).unlisted(),
        Column::new("scraper", "Scraper", Text)
            .read_only()
            .link("/manage/scrapers/actions/?id_scraper={id_scraper}&id_parent=0"),
        Column::new("id_parent", "Parent", Kind::Action).unlisted(),
        Column::new("order_index", "Order", Number).hint("Among its siblings, from 1. Empty means last."),
        field(Field::Action, Kind::Choice(ActionKind::LABELS)).initial("get"),
        field(Field::SelectorType, Kind::Choice(SelectorType::LABELS)).initial("css").unlisted(),
        field(Field::Selector, Code),
        field(Field::DataType, OptionalChoice("Container", DataType::LABELS)).initial("clean_text"),
        field(Field::DataKey, Code),
        field(Field::DataAttribute, Code).unlisted(),
        field(Field::DataRegexp, Code).unlisted(),
        field(Field::Modifiers, Code).unlisted().hint(r#"A JSON list, such as [{"op": "number"}]."#),
        field(Field::Input, Code).unlisted(),
        field(Field::Repeat, Number).unlisted(),
        field(Field::IsRequired, Flag).initial("0"),
        field(Field::ConditionType, OptionalChoice("Always run", Condition::LABELS)).unlisted(),
        field(Field::ConditionValue, Number).unlisted(),
        field(Field::ContainerName, Text).unlisted(),
        field(Field::Note, LongText).unlisted(),
        Column::new("children", "Children", Number)
            .read_only()
            .link("/manage/scrapers/actions/?id_scraper={id_scraper}&id_parent={id}"),
        Column::new("publication", "Its scraper", Kind::Choice(PUBLICATION)).read_only(),
    ],
    name_column: "data_key",
    default_sort: &["scraper", "id_parent", "order_index"],
    can_duplicate: true,
    is_tree: true,
    removal_warning: "This changes the draft only. What is published stays until you publish again.",
};

const USERS: Table = Table {
    title: "Users",
    noun: "user",
    path: "/manage/users/",
    reader: Role::Admin,
    writer: Some(Role::Admin),
    can_restore: false,
    columns: &[
        ID.unlisted(),
        Column::new("name", "Name", Text),
        Column::new("role", "Role", Kind::Choice(Role::LABELS))
            .initial("viewer")
            .hint("Viewers look and export. Editors also change scrapers. Admins also manage users."),
        STATUS,
        Column::new("password", "Password", Password).unlisted().hint("At least 8 characters."),
        Column::new("last_login_at", "Last login (UTC)", Time).read_only(),
        Column::new("created_at", "Created (UTC)", Time).read_only(),
    ],
    name_column: "name",
    default_sort: &["name"],
    can_duplicate: false,
    is_tree: false,
    removal_warning: "Removed users are logged out at once. This cannot be undone.",
};

const REMOVED: Table = Table {
    title: "Removed",
    noun: "removed scraper",
    path: "/manage/removed/",
    reader: Role::Editor,
    writer: None,
    can_restore: true,
    columns: &[
        ID.unlisted(),
        Column::new("name", "Name", Text),
        Column::new("ident", "Ident", Code),
        Column::new("removed_at", "Removed (UTC)", Time),
    ],
    default_sort: &["-removed_at"],
    ..USERS
};

const AUDIT: Table = Table {
    title: "Audit",
    noun: "change",
    path: "/manage/audit/",
    writer: None,
    columns: &[
        ID.unlisted(),
        Column::new("done_at", "When (UTC)", Time),
        Column::new("actor", "Who", Text),
        Column::new("operation", "What", Text),
        Column::new("scraper", "Scraper", Text),
        Column::new("detail", "Detail", LongText),
    ],
    name_column: "operation",
    default_sort: &["-id"],
    ..USERS
};
