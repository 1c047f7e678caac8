use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate};
use trowel_model::grid::{Column, Command, Page, Query, Row, Table, TableId};

use crate::api::grid::{grid_page, grid_write};
use crate::ui::{Request, Session, focus_soon};

/// The dialog that is open.
#[derive(Clone, PartialEq)]
pub enum Open {
    Insert,
    Edit(Row),
    Info(Row),
    Remove(Vec<Row>),
}

#[derive(Clone, Copy)]
pub struct GridState {
    pub id: TableId,
    pub table: &'static Table,
    pub can_write: bool,
    pub query: Memo<Query>,
    pub page: RwSignal<Page>,
    pub loading: Request,
    /// The ids of the ticked rows. They are always on the page that is shown.
    pub ticked: RwSignal<Vec<i64>>,
    pub open: RwSignal<Option<Open>>,
    pub changes: Trigger,
    writing: Request,
    session: Session,
    replace_address: Callback<String>,
}

pub fn query_in_url(table: TableId) -> Memo<Query> {
    let location = use_location();
    Memo::new(move |before: Option<&Query>| match before {
        // The address changes a moment before the page is left.
        Some(before)
            if location.pathname.read().trim_end_matches('/') != table.table().path.trim_end_matches('/') =>
        {
            before.clone()
        }
        _ => Query::from_pairs(
            table.table(),
            form_urlencoded::parse(location.search.read().trim_start_matches('?').as_bytes()).into_owned(),
        ),
    })
}

pub fn with_query(path: &str, query: &Query) -> String {
    let parameters = form_urlencoded::Serializer::new(String::new()).extend_pairs(query.to_pairs()).finish();
    if parameters.is_empty() { path.into() } else { format!("{path}?{parameters}") }
}

impl GridState {
    pub fn new(id: TableId, query: Memo<Query>, first: Page, changes: Trigger) -> Self {
        let (session, navigate) = (Session::get(), use_navigate());
        let in_place = || NavigateOptions { replace: true, scroll: false, ..NavigateOptions::default() };
        let grid = Self {
            id,
            table: id.table(),
            can_write: id.table().writer.is_some_and(|role| session.is(role)),
            query,
            page: RwSignal::new(first),
            loading: Request::new(),
            ticked: RwSignal::default(),
            open: RwSignal::new(None),
            changes,
            writing: Request::reporting(),
            session,
            replace_address: Callback::new(move |address: String| navigate(&address, in_place())),
        };
        Effect::watch(
            move || (changes.track(), query.track(), session.has_expired.get(), session.late_saves.track()),
            move |now, _, _| _ = (!now.2).then(|| grid.load()),
            false,
        );
        grid
    }

    fn load(self) {
        self.loading.send(grid_page(self.id, self.query.get_untracked()), move |page| {
            self.ticked.update(|ids| ids.retain(|&id| page.rows.iter().any(|row| row.id == id)));
            self.page.set(page);
            // The row that had the focus may have moved or gone.
            focus_soon("body:not(:has(:focus)) .grid");
        });
    }

    /// The list's columns, with their positions in a row.
    pub fn listed(self) -> impl Iterator<Item = (usize, &'static Column)> {
        self.table.columns.iter().enumerate().filter(|(_, column)| column.in_list)
    }

    pub fn is_listed(self, key: &str) -> bool {
        self.listed().any(|(_, column)| column.key == key)
    }

    /// The address of the list after a change to its query. Unless the change says otherwise, on page 1.
    pub fn address(self, change: impl FnOnce(&mut Query)) -> String {
        let mut query = Query { page: 1, ..self.query.get() };
        change(&mut query);
        with_query(self.table.path, &query)
    }

    /// Changes the query without a new entry in the browser's history.
    pub fn refine(self, change: impl FnOnce(&mut Query)) {
        self.replace_address.run(untrack(|| self.address(change)));
    }

    /// A change that needs no form.
    pub fn write(self, command: Command, notice: String) {
        if !self.writing.is_busy.get_untracked() {
            self.writing.send(grid_write(self.id, command), move |_| self.changed(notice));
        }
    }

    pub fn changed(self, notice: String) {
        self.session.notify(notice);
        self.open.set(None);
        self.changes.notify();
    }

    /// What messages call a row.
    pub fn name_of(self, row: &Row) -> String {
        match row.cell(self.table, self.table.name_column) {
            "" => format!("{} {}", self.table.noun, row.id),
            name => name.into(),
        }
    }
}
