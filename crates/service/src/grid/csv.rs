use trowel_model::grid::{Kind, Query, TableId};

use crate::{Actor, Result, Service};

/// Without it, Excel reads UTF-8 as the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Service {
    pub async fn grid_csv(&self, actor: &Actor, table: TableId, query: &Query) -> Result<Vec<u8>> {
        let rows = self.grid_rows(actor, table, query).await?;
        let columns =
            || table.table().columns.iter().enumerate().filter(|(_, column)| column.kind != Kind::Password);
        let mut file = BYTE_ORDER_MARK.as_bytes().to_vec();
        let mut writer = ::csv::Writer::from_writer(&mut file);
        writer.write_record(columns().map(|(_, column)| column.key))?;
        for row in &rows {
            writer.write_record(columns().map(|(index, column)| {
                if column.is_numeric() { row.cells[index].clone() } else { as_text(&row.cells[index]) }
            }))?;
        }
        drop(writer);
        Ok(file)
    }
}

/// A spreadsheet would run such a cell as a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell.into() }
}
