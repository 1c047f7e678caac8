//! Lists any declared table. Only the declaration's keys enter the SQL text; all that users type is bound.

use sqlx::any::AnyArguments;
use sqlx::{Arguments, AssertSqlSafe, Row as _, query_scalar_with, query_with};
use trowel_model::grid::{Column, Kind, Page, Query, Row, Table, TableId};

use crate::dialect::Dialect;
use crate::{Result, Tx};

const PUBLICATION: &str =
    "CASE WHEN s.version IS NULL THEN 'draft' WHEN s.has_changes = 1 THEN 'changed' ELSE 'published' END";

/// A query with a column for each key of the table.
fn source(table: TableId) -> String {
    match table {
        TableId::Scrapers => format!(
            "SELECT s.*, {PUBLICATION} AS publication, (SELECT COUNT(*) FROM scraper_actions a WHERE a.id_scraper = s.id) AS actions
             FROM scrapers s WHERE s.removed_at IS NULL"
        ),
        TableId::Actions => format!(
            "SELECT a.*, s.name AS scraper, {PUBLICATION} AS publication,
                 (SELECT COUNT(*) FROM scraper_actions c WHERE c.id_scraper = a.id_scraper AND c.id_parent = a.id) AS children
             FROM scraper_actions a JOIN scrapers s ON s.id = a.id_scraper WHERE s.removed_at IS NULL"
        ),
        TableId::Removed => "SELECT id, name, ident, removed_at FROM scrapers WHERE removed_at IS NOT NULL".into(),
        TableId::Audit => "SELECT a.*, a.at AS done_at, s.name AS scraper FROM audit a LEFT JOIN scrapers s ON s.id = a.id_scraper".into(),
        TableId::Users => "SELECT id, name, role, status, '' AS password, last_login_at, created_at FROM users".into(),
    }
}

/// The column with no nulls, which the two databases sort differently.
fn comparable(column: &Column) -> String {
    match column.is_numeric() {
        true => format!("COALESCE({}, 0)", column.key),
        false => format!("LOWER(COALESCE({}, ''))", column.key),
    }
}

#[derive(Default)]
struct Filter {
    conditions: Vec<String>,
    values: Vec<String>,
}

impl Filter {
    fn of(table: &Table, query: &Query, dialect: Dialect) -> Self {
        let mut filter = Self::default();
        // PostgreSQL cannot take NUL, and SQLite limits the length of a pattern.
        let usable = |text: &str| {
            text.trim()
                .chars()
                .take(500)
                .map(|c| if c == '\0' { char::REPLACEMENT_CHARACTER } else { c })
                .collect::<String>()
        };
        for word in usable(&query.search).split_whitespace().take(20) {
            let (operator, pattern) = dialect.contains(word);
            let parameter = filter.bind(pattern);
            let searched = table.columns.iter().filter(|column| column.is_searched());
            let alternatives: Vec<_> =
                searched.map(|column| format!("{} {operator} {parameter}", column.key)).collect();
            filter.conditions.push(format!("({})", alternatives.join(" OR ")));
        }
        for column in table.columns {
            let (key, value) = (column.key, usable(query.filter(column.key)));
            let condition = match (column.kind, value.parse::<i64>()) {
                _ if value.is_empty() => continue,
                (_, Ok(0)) if column.is_numeric() => format!("COALESCE({key}, 0) = 0"),
                (_, Ok(number)) if column.is_numeric() => {
                    format!("{key} = CAST({} AS BIGINT)", filter.bind(number.to_string()))
                }
                _ if column.is_numeric() => "1 = 0".into(),
                (Kind::OptionalChoice(..), _) if value == Query::NO_VALUE => format!("{key} IS NULL"),
                (Kind::Choice(_) | Kind::OptionalChoice(..), _) => format!("{key} = {}", filter.bind(value)),
                (kind, _) => {
                    let (operator, pattern) =
                        dialect.contains(&if kind == Kind::Time { value.replace(' ', "T") } else { value });
                    format!("{key} {operator} {}", filter.bind(pattern))
                }
            };
            filter.conditions.push(condition);
        }
        filter
    }

    fn bind(&mut self, value: String) -> String {
        self.values.push(value);
        format!("${}", self.values.len())
    }

    fn sql(&self, table: TableId) -> String {
        let conditions =
            if self.conditions.is_empty() { "1 = 1".into() } else { self.conditions.join(" AND ") };
        format!("FROM ({}) AS listed WHERE {conditions}", source(table))
    }

    fn arguments(&self) -> Result<AnyArguments> {
        let mut arguments = AnyArguments::default();
        self.values.iter().try_for_each(|value| arguments.add(value.clone())).map_err(sqlx::Error::Encode)?;
        Ok(arguments)
    }
}

impl Tx {
    pub async fn grid_page(&mut self, table: TableId, query: &Query) -> Result<Page> {
        let filter = Filter::of(table.table(), query, self.dialect);
        let count = AssertSqlSafe(format!("SELECT COUNT(*) {}", filter.sql(table)));
        let total: i64 = query_scalar_with(count, filter.arguments()?).fetch_one(&mut *self.sql).await?;
        let per_page = query.per_page.clamp(1, Query::MAX_PAGE_SIZE);
        let number = query.page.min((total as u32).div_ceil(per_page)).max(1);
        let window = format!("LIMIT {per_page} OFFSET {}", (number - 1) * per_page);
        Ok(Page { rows: self.listed_rows(table, query, &window).await?, total, number, per_page })
    }

    /// The rows of every page.
    pub async fn grid_rows(&mut self, table: TableId, query: &Query) -> Result<Vec<Row>> {
        self.listed_rows(table, query, "").await
    }

    async fn listed_rows(&mut self, id: TableId, query: &Query, window: &str) -> Result<Vec<Row>> {
        let table = id.table();
        let filter = Filter::of(table, query, self.dialect);
        let direction = if query.descending { "DESC" } else { "ASC" };
        let chosen = query
            .sort
            .as_deref()
            .and_then(|key| table.column(key))
            .map(|column| format!("{} {direction}", comparable(column)));
        let term = |key: &&str| {
            Some(
                comparable(table.column(key.trim_start_matches('-'))?)
                    + if key.starts_with('-') { " DESC" } else { "" },
            )
        };
        let usual = table.default_sort.iter().chain(&["id"]).filter_map(term);
        let order = chosen.into_iter().chain(usual).collect::<Vec<_>>().join(", ");
        let cells: Vec<_> = table
            .columns
            .iter()
            .map(|column| format!("COALESCE(CAST({} AS TEXT), '')", column.key))
            .collect();
        let select = format!("SELECT id, {} {} ORDER BY {order} {window}", cells.join(", "), filter.sql(id));
        let rows = query_with(AssertSqlSafe(select), filter.arguments()?).fetch_all(&mut *self.sql).await?;
        let read = |row: sqlx::any::AnyRow| {
            let cells =
                (1..=table.columns.len()).map(|index| row.try_get(index)).collect::<sqlx::Result<_>>()?;
            Ok(Row { id: row.try_get(0)?, cells })
        };
        rows.into_iter().map(read).collect()
    }
}
