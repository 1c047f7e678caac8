//! A `<table>` as rows keyed by header text.

use std::rc::Rc;

use html5ever::local_name;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::clean_text;
use crate::budget::{Budget, Overrun};
use crate::document::{Document, NodeId};

/// HTML's own cap on `colspan`.
const MAX_COLSPAN: usize = 1000;

struct Row {
    is_in_head: bool,
    /// Whether its cells are `<th>`.
    has_labels: bool,
    /// Whether it is one cell across several columns.
    is_title: bool,
    /// Whether a cell in it spans columns or rows, as those above another header row do.
    has_spans: bool,
    cells: Vec<Option<Rc<str>>>,
}

/// Reads the element if it is a table, else the first table in it.
pub fn read_table(
    document: &Document,
    node: NodeId,
    bytes: &mut Budget,
) -> Result<Option<Vec<Value>>, Overrun> {
    let itself = (document.tag(node) == "table").then_some(node);
    let Some(table) = itself.or_else(|| document.elements_named(node, local_name!("table")).next()) else {
        return Ok(None);
    };
    let mut rows = Vec::new();
    for tag in ["thead", "tbody", "tfoot"] {
        for section in document.children(table).filter(|&child| document.tag(child) == tag) {
            read_section(document, section, &mut rows, bytes)?;
        }
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let (heading, body) = rows.split_at(heading_length(&rows));
    let keys = column_keys(heading, width);
    let mut records = Vec::new();
    for row in body {
        let cell = |column: usize| row.cells.get(column).and_then(Option::as_deref);
        bytes.spend(
            keys.iter()
                .enumerate()
                .map(|(column, key)| 32 + key.len() + cell(column).map_or(0, str::len))
                .sum(),
        )?;
        records.push(
            keys.iter().enumerate().map(|(column, key)| (key.clone(), Value::from(cell(column)))).collect(),
        );
    }
    Ok(Some(records))
}

/// The rows of `<thead>`; without one, the first row of `<th>`, a title above it, and the rows that it groups.
fn heading_length(rows: &[Row]) -> usize {
    let titles = rows.iter().take_while(|row| row.is_title).count();
    match (rows.iter().take_while(|row| row.is_in_head).count(), &rows[titles..]) {
        (0, [first, others @ ..]) if first.has_labels => {
            let stacked = rows[titles..]
                .iter()
                .zip(others)
                .take_while(|(above, row)| above.has_spans && row.has_labels && !row.is_title);
            titles + 1 + stacked.count()
        }
        (in_head, _) => in_head,
    }
}

fn read_section(
    document: &Document,
    section: NodeId,
    rows: &mut Vec<Row>,
    bytes: &mut Budget,
) -> Result<(), Overrun> {
    let span = |cell, name| {
        document
            .attribute(cell, name)?
            .trim()
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse::<usize>()
            .ok()
    };
    // For each column, the cell that fills it and for how many more rows.
    let mut filled: Vec<Option<(Rc<str>, usize)>> = Vec::new();
    for row in document.children(section).filter(|&child| document.tag(child) == "tr") {
        let cells: Vec<_> =
            document.children(row).filter(|&child| matches!(document.tag(child), "td" | "th")).collect();
        let mut column = 0;
        for &cell in &cells {
            while filled.get(column).is_some_and(Option::is_some) {
                column += 1;
            }
            let end = column + span(cell, "colspan").unwrap_or(1).clamp(1, MAX_COLSPAN);
            let height = span(cell, "rowspan").map_or(1, |rows| if rows == 0 { usize::MAX } else { rows });
            bytes.spend(16 * (end - column))?;
            filled.resize(filled.len().max(end), None);
            filled[column..end].fill(Some((clean_text(document, cell).into(), height)));
            column = end;
        }
        bytes.spend(16 * filled.len())?;
        let texts: Vec<_> = filled.iter().map(|slot| slot.as_ref().map(|(text, _)| text.clone())).collect();
        for slot in &mut filled {
            *slot = slot.take().filter(|(_, height)| *height > 1).map(|(text, height)| (text, height - 1));
        }
        if !cells.is_empty() {
            // An empty <td> often stands in the corner of a header.
            let is_label = |&cell: &NodeId| {
                document.tag(cell) == "th"
                    || cell == cells[0] && cells.len() > 1 && document.text(cell).trim().is_empty()
            };
            let has_spans = cells.len() < column || filled.iter().any(Option::is_some);
            let (is_in_head, has_labels) = (document.tag(section) == "thead", cells.iter().all(is_label));
            let is_title = cells.len() == 1
                && span(cells[0], "colspan").is_some_and(|columns| columns > 1 && columns >= texts.len());
            rows.push(Row { is_in_head, has_labels, is_title, has_spans, cells: texts });
        }
    }
    Ok(())
}

/// Stacked headers are joined. A title, or a row of filters below the labels, is not part of any key.
fn column_keys(heading: &[Row], width: usize) -> Vec<String> {
    let has_labels = heading.iter().any(|row| row.has_labels && !row.is_title);
    let heading: Vec<_> =
        heading.iter().filter(|row| !row.is_title && row.has_labels == has_labels).collect();
    let mut uses = FxHashMap::<String, usize>::default();
    let key = |column: usize| {
        let mut parts: Vec<_> = heading
            .iter()
            .filter_map(|row| row.cells.get(column)?.as_deref())
            .filter(|text| !text.is_empty())
            .collect();
        parts.dedup();
        let mut key = if parts.is_empty() { format!("column_{}", column + 1) } else { parts.join(" ") };
        while let count @ 2.. = *uses.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1) {
            key = format!("{key}_{count}");
        }
        key
    };
    (0..width).map(key).collect()
}
