//! Builds an HTML page. Everything given to it is text, never markup.

use crate::export::drawings::sheet::Sheet;
use crate::export::drawings::svg;
use crate::export::schedules::{Column, Table};
use crate::export::words::{GENERATOR, markup};

pub(super) enum Cell {
    Words(String),
    Number(String),
    Result(bool, &'static str),
}

impl Cell {
    fn class(&self) -> &'static str {
        match self {
            Self::Words(_) => "",
            Self::Number(_) => " class=\"number\"",
            Self::Result(true, _) => " class=\"pass\"",
            Self::Result(false, _) => " class=\"fail\"",
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Words(text) | Self::Number(text) => markup(text),
            Self::Result(_, text) => markup(text),
        }
    }
}

pub(super) struct Page(String);

impl Page {
    pub fn new(kind: &str, name: &str) -> Self {
        let (kind, name) = (markup(kind), markup(name));
        Self(format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{name} · {kind}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
             <p class=\"kicker\">{kind}</p>\n<h1>{name}</h1>\n",
            include_str!("style.css")
        ))
    }

    pub fn section(&mut self, title: &str) {
        self.0 += &format!("<h2>{}</h2>\n", markup(title));
    }

    pub fn heading(&mut self, title: &str) {
        self.0 += &format!("<h3>{}</h3>\n", markup(title));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.0 += &format!("<p>{}</p>\n", markup(text));
    }

    pub fn aside(&mut self, text: &str) {
        self.0 += &format!("<p class=\"aside\">{}</p>\n", markup(text));
    }

    pub fn banner(&mut self, passes: bool, headline: &str, detail: &str) {
        let (class, headline, detail) =
            (if passes { "pass" } else { "fail" }, markup(headline), markup(detail));
        self.0 +=
            &format!("<p class=\"banner {class}\"><strong>{headline}</strong><span>{detail}</span></p>\n");
    }

    pub fn list(&mut self, items: &[String]) {
        let items: String = items.iter().map(|item| format!("<li>{}</li>\n", markup(item))).collect();
        self.0 += &format!("<ul>\n{items}</ul>\n");
    }

    pub fn figures(&mut self, figures: &[(&str, String)]) {
        let figure = |(name, value): &(&str, String)| {
            format!("<div><dt>{}</dt><dd>{}</dd></div>\n", markup(name), markup(value))
        };
        self.0 +=
            &format!("<dl class=\"figures\">\n{}</dl>\n", figures.iter().map(figure).collect::<String>());
    }

    /// A table with no rows is left out.
    pub fn table<const N: usize>(&mut self, columns: [&str; N], rows: impl IntoIterator<Item = [Cell; N]>) {
        self.rows(&columns, &rows.into_iter().map(Vec::from).collect::<Vec<_>>());
    }

    /// These columns of a schedule.
    pub fn schedule(&mut self, table: &Table, is_shown: impl Fn(&str) -> bool) {
        let shown: Vec<_> =
            table.columns.iter().enumerate().filter(|(_, it)| is_shown(it.heading())).collect();
        let cells = |row: &Vec<String>| {
            let cell = |&(index, column): &(usize, &Column)| match column {
                Column::Words(_) => Cell::Words(row[index].clone()),
                Column::Figures(_) => Cell::Number(row[index].clone()),
            };
            shown.iter().map(cell).collect()
        };
        let total = table.total.iter().filter(|_| table.rows.len() > 1);
        let headings: Vec<_> = shown.iter().map(|(_, column)| column.heading()).collect();
        self.rows(&headings, &table.rows.iter().chain(total).map(cells).collect::<Vec<_>>());
    }

    /// A table is never split between pages, so a long one is written as several that each fit on a page.
    fn rows(&mut self, columns: &[&str], rows: &[Vec<Cell>]) {
        const MOST_ROWS: usize = 26;
        let parts = rows.len().div_ceil(MOST_ROWS).max(1);
        for rows in rows.chunks(rows.len().div_ceil(parts).max(1)) {
            self.0 += "<table>\n<thead><tr>";
            for (column, cell) in columns.iter().zip(&rows[0]) {
                let class = if matches!(cell, Cell::Number(_)) { cell.class() } else { "" };
                self.0 += &format!("<th{class}>{}</th>", markup(column));
            }
            self.0 += "</tr></thead>\n<tbody>\n";
            for row in rows {
                let cells: String =
                    row.iter().map(|cell| format!("<td{}>{}</td>", cell.class(), cell.text())).collect();
                self.0 += &format!("<tr>{cells}</tr>\n");
            }
            self.0 += "</tbody>\n</table>\n";
        }
    }

    pub fn chart(&mut self, sheet: &Sheet) {
        self.0 += &format!(
            "<figure>\n<figcaption>{}</figcaption>\n{}\n</figure>\n",
            markup(&sheet.title),
            svg::inline(sheet)
        );
    }

    pub fn finish(self) -> String {
        format!("{}<footer>Made with {GENERATOR}.</footer>\n</body>\n</html>\n", self.0)
    }
}
