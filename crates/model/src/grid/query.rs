use serde::{Deserialize, Serialize};

use super::{Kind, Table};

/// Which rows a grid shows. It lives in the page's URL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    pub search: String,
    /// Column keys with the text that each must contain, or the value that it must equal.
    pub filters: Vec<(String, String)>,
    pub sort: Option<String>,
    pub descending: bool,
    /// From 1.
    pub page: u32,
    pub per_page: u32,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            search: String::new(),
            filters: Vec::new(),
            sort: None,
            descending: false,
            page: 1,
            per_page: 25,
        }
    }
}

impl Query {
    pub const MAX_PAGE_SIZE: u32 = 500;
    pub const PAGE_SIZES: [u32; 4] = [25, 50, 100, Self::MAX_PAGE_SIZE];
    /// The filter for an optional choice that is left empty.
    pub const NO_VALUE: &str = "none";

    /// Reads a URL's parameters, passing over those that mean nothing for this table.
    pub fn from_pairs(table: &Table, pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let is_column = |key: &str| table.column(key).is_some_and(|column| column.kind != Kind::Password);
        let mut query = Self::default();
        for (key, value) in pairs {
            match key.as_str() {
                "q" => query.search = value,
                "page" => query.page = value.parse().unwrap_or(1).max(1),
                "per_page" => query.per_page = value.parse().unwrap_or(query.per_page),
                "sort" if is_column(value.trim_start_matches('-')) => {
                    query.descending = value.starts_with('-');
                    query.sort = Some(value.trim_start_matches('-').into());
                }
                key if is_column(key) => query.set_filter(key, value),
                _ => {}
            }
        }
        query
    }

    pub fn to_pairs(&self) -> Vec<(String, String)> {
        let sign = if self.descending { "-" } else { "" };
        let others = [
            (!self.search.is_empty()).then(|| ("q", self.search.clone())),
            self.sort.as_ref().map(|key| ("sort", format!("{sign}{key}"))),
            (self.page > 1).then(|| ("page", self.page.to_string())),
            (self.per_page != Self::default().per_page).then(|| ("per_page", self.per_page.to_string())),
        ];
        let others = others.into_iter().flatten().map(|(key, value)| (key.to_owned(), value));
        self.filters.iter().cloned().chain(others).collect()
    }

    pub fn filter(&self, key: &str) -> &str {
        self.filters.iter().find(|(filtered, _)| filtered == key).map_or("", |(_, value)| value)
    }

    /// An empty value removes the filter.
    pub fn set_filter(&mut self, key: &str, value: String) {
        self.filters.retain(|(filtered, _)| filtered != key);
        if !value.is_empty() {
            self.filters.push((key.into(), value));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Row {
    pub id: i64,
    /// One for each of the table's columns.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, table: &Table, key: &str) -> &str {
        table.position(key).and_then(|position| self.cells.get(position)).map_or("", String::as_str)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    pub rows: Vec<Row>,
    /// How many rows fit the query, on all pages.
    pub total: i64,
    /// The page shown: the last one, if the query asked for one past the end.
    pub number: u32,
    pub per_page: u32,
}
