//! The insert and edit form of any table.

use leptos::prelude::*;
use trowel_model::grid::{Access, Column, Command, Kind, Row, TableId};
use trowel_model::{Failure, FieldChange, tree};

use crate::api::grid::grid_write;
use crate::api::scrapers::{load_draft, scraper_labels};
use crate::ui::{FormDialog, Labelled, Request, Select, TextInput, options_of};

#[component]
pub fn RecordForm(
    table: TableId,
    /// The row to change, or with no id the values to start a new one from.
    id: Option<i64>,
    cells: Vec<String>,
    /// Gets the id of a new row.
    #[prop(into)]
    on_saved: Callback<Option<i64>>,
    #[prop(into)] on_close: Callback<()>,
) -> impl IntoView {
    let (declared, request) = (table.table(), Request::new());
    let values = StoredValue::new(cells.iter().cloned().map(RwSignal::new).collect::<Vec<_>>());
    let value = move |key: &str| {
        declared.position(key).map(|position| values.read_value()[position]).unwrap_or_default()
    };
    let is_writable = move |column: &Column| {
        column.access == Access::Editable || column.access == Access::InsertOnly && id.is_none()
    };
    let shown = Memo::new(move |_| {
        let applies =
            |column: &&Column| is_writable(column) && table.applies(column.key, |key| value(key).get());
        declared.columns.iter().filter(applies).map(|column| column.key).collect::<Vec<_>>()
    });
    let seen = Row { id: 0, cells };
    let submit = move |_| {
        // Having been told of a conflict, the user overwrites by saving again.
        let overwrites = |key| matches!(&*request.failure.read(), Some(Failure::Conflict(problem)) if problem.field == key);
        let change = |key: &'static str| {
            let from = (id.is_some() && !overwrites(key)).then(|| seen.cell(declared, key).to_owned());
            Some(FieldChange { field: key.into(), from, to: value(key).get() })
                .filter(|change| change.from.as_ref() != Some(&change.to))
        };
        let changes = shown.get().into_iter().filter_map(change).collect();
        let command = match id {
            Some(id) => Command::Update { id, changes },
            None => Command::Insert { values: changes },
        };
        request.send(grid_write(table, command), move |added| on_saved.run(added));
    };
    let field = move |key: &'static str| {
        let (column, input) = (declared.column(key)?, format!("form-{key}"));
        let hint = if column.kind == Kind::Password && id.is_some() {
            "Leave it empty to keep the password."
        } else {
            column.hint
        };
        let label = if column.kind == Kind::Scraper { "Scraper" } else { column.label };
        Some(view! {
            <Labelled id=input.clone() label hint error=request.error_in(key)>
                <Control id=input column value=value(key) scraper=value("id_scraper") />
            </Labelled>
        })
    };
    let (verb, submit_label) = if id.is_some() { ("Edit", "Save") } else { ("New", "Create") };
    view! {
        <FormDialog title=format!("{verb} {}", declared.noun) submit=submit_label request fields=shown on_submit=submit on_close>
            <div class="record-form" data-table=table.to_string()><For each=move || shown.get() key=|key| *key children=field /></div>
        </FormDialog>
    }
}

#[component]
pub fn Control(
    id: String,
    column: &'static Column,
    value: RwSignal<String>,
    /// The id of the scraper whose actions are the choices.
    #[prop(optional)]
    scraper: RwSignal<String>,
) -> impl IntoView {
    let on_input = move |text| value.set(text);
    let options: Signal<_> = match column.kind {
        Kind::Choice(_) | Kind::Flag => options_of(None, column.choices()).into(),
        Kind::OptionalChoice(empty, choices) => options_of(Some(empty), choices).into(),
        Kind::Scraper => scraper_options(),
        Kind::Action => action_options(scraper),
        kind => {
            let input = match kind {
                Kind::Password => "password",
                Kind::LongText => "lines",
                _ => "text",
            };
            return view! { <TextInput id value on_input kind=input is_code=kind == Kind::Code /> }
                .into_any();
        }
    };
    view! { <Select id options value on_input /> }.into_any()
}

type Options = Signal<Vec<(String, String)>>;

pub fn scraper_options() -> Options {
    let options = RwSignal::new(options_of(Some("Choose…"), &[]));
    Request::reporting().send(scraper_labels(), move |labels| {
        options.write().extend(labels.into_iter().map(|label| (label.id.to_string(), label.name)))
    });
    options.into()
}

fn action_options(scraper: RwSignal<String>) -> Options {
    let top_level = || options_of(Some("None: the top level"), &[]);
    let (options, request) = (RwSignal::new(top_level()), Request::reporting());
    Effect::new(move || {
        let Ok(id) = scraper.read().parse() else { return };
        request.send(load_draft(id), move |draft| {
            let option = |visit: tree::Visit| {
                (
                    visit.action.id.to_string(),
                    format!(
                        "{}{} ({})",
                        "\u{2003}".repeat(visit.depth),
                        visit.action.title(),
                        visit.action.id
                    ),
                )
            };
            options
                .set(top_level().into_iter().chain(tree::walk(&draft.scraper.actions).map(option)).collect());
        });
    });
    options.into()
}
