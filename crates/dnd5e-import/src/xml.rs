//! XML as a tree of elements.

use oddsmith_core::Phrase;
use quick_xml::{
    Reader,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
};

use crate::phrase;

/// Far deeper than a campaign's notes, and shallow enough to walk by recursion.
const MAX_DEPTH: usize = 64;

#[derive(Default)]
pub(crate) struct Element {
    pub(crate) name: String,
    /// The one attribute that matters.
    pub(crate) category: String,
    pub(crate) text: String,
    pub(crate) children: Vec<Element>,
}

impl Element {
    fn new(tag: &BytesStart) -> Self {
        let category = tag.try_get_attribute("category").ok().flatten();
        let category = category.map(|it| it.value.into_owned()).unwrap_or_default();
        Self { name: tag.name().as_ref().to_owned(), category, ..Self::default() }
    }

    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The text of the first child of that name.
    pub(crate) fn text_of(&self, name: &str) -> &str {
        self.children.iter().find(|child| child.name == name).map_or("", |child| child.text.trim())
    }
}

/// The document, whose child is the root. Entities that it declares are not expanded.
pub(crate) fn parse(text: &str) -> Result<Element, Phrase> {
    let mut reader = Reader::from_str(text);
    // People edit these files by hand.
    reader.config_mut().allow_dangling_amp = true;
    let (mut current, mut parents) = (Element::default(), Vec::new());
    let damaged = |at: u64| {
        let breaks = text.bytes().take(at as usize).filter(|&byte| byte == b'\n');
        phrase("not_xml").with("line", breaks.count() + 1)
    };
    loop {
        match reader.read_event().map_err(|_| damaged(reader.error_position()))? {
            Event::Start(_) if parents.len() == MAX_DEPTH => {
                return Err(damaged(reader.buffer_position()));
            }
            Event::Start(tag) => parents.push(std::mem::replace(&mut current, Element::new(&tag))),
            Event::End(_) => {
                let parent = parents.pop().ok_or_else(|| damaged(reader.buffer_position()))?;
                let child = std::mem::replace(&mut current, parent);
                current.children.push(child);
            }
            Event::Text(words) => current.text += &words,
            Event::CData(words) => current.text += &words,
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(letter)) => current.text.push(letter),
                _ => current.text += resolve_predefined_entity(&entity).unwrap_or(" "),
            },
            Event::Eof if parents.is_empty() => return Ok(current),
            Event::Eof => return Err(phrase("cut_off")),
            _ => {}
        }
    }
}
