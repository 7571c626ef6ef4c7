//! A page of the tool list, as a slice of the constant.

use crate::json::{JsonStr, MAX_DEPTH, Reader, runs, scan};
use crate::toolbox::Text;

/// A toolbox's constants.
pub(super) struct Catalog {
    pub whole: Page,
    names: &'static [&'static str],
    /// An empty page with the longest cursor.
    pub widest_frame: Page,
}

/// In a string with a mark for each tool, the mark of one that the caller may not see.
pub(super) const HIDDEN: &str = "0";
pub(super) const SHOWN: &str = "1";

#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    /// Entries with commas between them. The first and the last are not hidden.
    pub entries: &'static str,
    /// The index of the first.
    first: usize,
    /// The name of the tool that starts the next page, which serves as its cursor; empty on the last page.
    pub next: &'static str,
}

impl Catalog {
    pub const fn new(list: &'static str, names: &'static [&'static str]) -> Self {
        let (mut next, mut rest) = ("", names);
        while let [name, tail @ ..] = rest {
            (next, rest) = (if name.len() > next.len() { *name } else { next }, tail);
        }
        let whole = Page { entries: scan::slice(list, 1, list.len() - 1), first: 0, next: "" };
        Self { whole, names, widest_frame: Page { entries: "", first: 0, next } }
    }

    /// As many entries as fit in `room` bytes, and at least one. `None` if the cursor is unknown.
    pub fn page(&self, cursor: Option<JsonStr<'_>>, room: usize, marks: &str) -> Option<Page> {
        let entries = self.whole.entries;
        if cursor.is_none() && entries.len() <= room && marks.is_empty() {
            return Some(self.whole);
        }
        let mut page = Page { entries: "", first: 0, next: "" };
        let (mut rest, mut start, mut used) = (entries, None, 0);
        for (index, name) in self.names.iter().enumerate() {
            let at = entries.len() - rest.len();
            let entry = take_entry(&mut rest).trim_end_matches(',');
            if is_hidden(marks, index) || (start.is_none() && cursor.is_some_and(|cursor| cursor != *name)) {
                continue;
            }
            used += entry.len();
            if start.is_none() {
                page.first = index;
            } else if used > room {
                page.next = name;
                break;
            }
            page.entries = scan::slice(entries, *start.get_or_insert(at), at + entry.len());
            used += ",".len();
        }
        (start.is_some() || cursor.is_none()).then_some(page)
    }
}

/// Which entries of a page to leave out.
#[derive(Debug)]
pub(super) struct Marks<'a> {
    /// One for each tool.
    marks: Text<'a>,
    /// The index of the page's first tool.
    first: usize,
    /// By pointer, so that a device links it only if it hides tools.
    take_shown: for<'e> fn(&Marks<'_>, &mut &'e str, usize) -> &'e str,
}

impl<'a> Marks<'a> {
    pub fn new(marks: Text<'a>, page: &Page) -> Self {
        Self {
            marks,
            first: page.first,
            take_shown: |marks, entries, index| {
                let entry = take_entry(entries);
                if is_hidden(marks.marks.as_str(), marks.first + index) { "" } else { entry }
            },
        }
    }

    /// Takes the page's entry at `index` off the front, and returns it unless it is hidden.
    #[inline]
    pub fn take_shown<'e>(&self, entries: &mut &'e str, index: usize) -> &'e str {
        (self.take_shown)(self, entries, index)
    }
}

fn is_hidden(marks: &str, index: usize) -> bool {
    marks.as_bytes().get(index) == HIDDEN.as_bytes().first()
}

/// Takes an entry off the front, with the comma after it.
fn take_entry<'e>(entries: &mut &'e str) -> &'e str {
    let mut reader = Reader::new(entries);
    let has_comma = reader.skip(MAX_DEPTH).is_ok() && reader.eat(b',');
    runs::take(entries, if has_comma { reader.at } else { entries.len() })
}
