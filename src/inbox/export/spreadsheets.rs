//! The two formats that people open in Excel. In neither does a visitor's text become a formula.

use std::borrow::Cow;
use std::io::{self, Seek, Write};

use rust_xlsxwriter::{Format, Workbook, Worksheet};

pub trait Sheet {
    fn begin(&mut self, headings: Vec<String>) -> anyhow::Result<()>;
    fn add_row(&mut self, cells: &[String]) -> anyhow::Result<()>;
    fn finish(self) -> anyhow::Result<()>;
}

pub struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    pub fn new(mut output: W) -> io::Result<Self> {
        // Without the mark, Excel reads the file in the system's legacy encoding.
        output.write_all("\u{FEFF}".as_bytes())?;
        Ok(Self(csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(output)))
    }
}

impl<W: Write> Sheet for Csv<W> {
    fn begin(&mut self, headings: Vec<String>) -> anyhow::Result<()> {
        self.add_row(&headings)
    }

    fn add_row(&mut self, cells: &[String]) -> anyhow::Result<()> {
        Ok(self.0.write_record(cells.iter().map(|cell| defused(cell))).map_err(io_cause)?)
    }

    fn finish(mut self) -> anyhow::Result<()> {
        Ok(self.0.flush()?)
    }
}

/// Keeps the kind of error, by which a closed pipe is told from a fault.
fn io_cause(error: csv::Error) -> io::Error {
    let kind = if let csv::ErrorKind::Io(cause) = error.kind() { cause.kind() } else { io::ErrorKind::Other };
    io::Error::new(kind, error)
}

/// A text that starts with an apostrophe gets one more, so that dropping one always gives the original back.
fn defused(cell: &str) -> Cow<'_, [u8]> {
    const STARTS: [char; 9] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''];
    if cell.starts_with(['\t', '\r', '\n']) || cell.trim_start().starts_with(STARTS) {
        format!("'{cell}").into_bytes().into()
    } else {
        cell.as_bytes().into()
    }
}

const ROWS_PER_SHEET: u32 = 1_048_576;
/// Excel's cells hold 32,767 UTF-16 units.
const UNITS_PER_CELL: usize = 32_000;
const COLUMN_WIDTH: f64 = 24.0;

pub struct Xlsx<W> {
    workbook: Workbook,
    headings: Vec<String>,
    /// Keeps a cell text when someone edits it.
    text: Format,
    row: u32,
    output: W,
}

impl<W> Xlsx<W> {
    pub fn new(output: W) -> Self {
        Self {
            workbook: Workbook::new(),
            headings: Vec::new(),
            text: Format::new().set_num_format("@"),
            row: 0,
            output,
        }
    }

    fn add_sheet(&mut self) -> anyhow::Result<()> {
        let sheet = self.workbook.add_worksheet_with_constant_memory()?;
        sheet.set_freeze_panes(1, 0)?.set_column_range_width(0, self.headings.len() as u16 - 1, COLUMN_WIDTH)?;
        self.row = 1;
        write_row(sheet, 0, &self.headings, &self.headings, &self.text.clone().set_bold())
    }
}

impl<W: Write> Sheet for Xlsx<W> {
    fn begin(&mut self, headings: Vec<String>) -> anyhow::Result<()> {
        self.headings = headings;
        self.add_sheet()
    }

    fn add_row(&mut self, cells: &[String]) -> anyhow::Result<()> {
        if self.row == ROWS_PER_SHEET {
            self.add_sheet()?;
        }
        let sheet = self.workbook.worksheets_mut().last_mut().expect("`begin` added a sheet");
        self.row += 1;
        write_row(sheet, self.row - 1, cells, &self.headings, &self.text)
    }

    fn finish(mut self) -> anyhow::Result<()> {
        let mut file = tempfile::tempfile()?;
        self.workbook.save_to_writer(&mut file)?;
        file.rewind()?;
        io::copy(&mut file, &mut self.output)?;
        Ok(self.output.flush()?)
    }
}

/// What does not fit into its cell goes on after the last column, each part behind a cell with its heading.
fn write_row(
    sheet: &mut Worksheet,
    row: u32,
    cells: &[String],
    headings: &[String],
    format: &Format,
) -> anyhow::Result<()> {
    let mut spare = cells.len() as u16..;
    for ((column, cell), heading) in (0..).zip(cells).zip(headings).filter(|((_, cell), _)| !cell.is_empty()) {
        let (first, mut rest) = split_for_cell(cell);
        sheet.write_string_with_format(row, column, first, format)?;
        while !rest.is_empty() {
            let part;
            (part, rest) = split_for_cell(rest);
            for (text, column) in [heading.as_str(), part].into_iter().zip(&mut spare) {
                sheet.write_string_with_format(row, column, text, format)?;
            }
        }
    }
    Ok(())
}

fn split_for_cell(text: &str) -> (&str, &str) {
    let mut units = 0;
    let end = text.find(|character: char| {
        units += character.len_utf16();
        units > UNITS_PER_CELL
    });
    text.split_at(end.unwrap_or(text.len()))
}
