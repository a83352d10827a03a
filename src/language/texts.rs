//! A form's own words in place of ours.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::{Argument, Language, Message, Wording};

const OURS: [&str; 3] = [
    include_str!("../../locales/en/visitor.ftl"),
    include_str!("../../locales/en/intake.ftl"),
    include_str!("../../locales/en/follow-ups.ftl"),
];

/// The names of what a visitor can read begin so.
const FOR_VISITORS: [&str; 8] =
    ["page-", "field-", "refusal-", "cause-", "file-type-", "confirmation-", "reply-", "notice-repeat"];

/// The browser's script has its own few texts, and knows them by their English words.
const OF_THE_SCRIPT: [(&str, &str); 13] = [
    ("script-sending", "Sending…"),
    ("script-receipt", "Receipt: "),
    ("script-not-sent", "Your message was not sent."),
    ("script-offline", "Not sent yet: you are offline. Your text is kept."),
    ("script-unconfirmed", "We could not confirm that your message arrived. Send it again: it will not arrive twice."),
    ("script-files-needed", "Choose these files again: "),
    ("script-changes-not-sent", "Your later changes were not sent."),
    ("script-earlier", "Your earlier message: "),
    ("script-button-resend", "Send again"),
    ("script-button-send-as-new", "Send as a new message"),
    ("script-button-without-files", "Send without them"),
    ("script-button-confirm", "Confirm and send"),
    ("script-button-discard", "Discard"),
];

#[derive(Debug, Default)]
pub struct Texts(HashMap<String, Wording>);

/// A language, as one form speaks it.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    pub language: Language,
    texts: Option<&'a Texts>,
}

impl Texts {
    /// The name of each text that can be replaced, with what ours says.
    pub fn replaceable() -> impl Iterator<Item = (&'static str, &'static str)> {
        let messages = OURS.into_iter().flat_map(|file| {
            let starts = file.match_indices('\n').map(|(at, _)| &file[at + 1..]);
            starts.filter_map(|rest| {
                let end = rest.match_indices('\n').find(|(at, _)| rest[at + 1..].starts_with(char::is_alphabetic));
                rest[..end.map_or(rest.len(), |(at, _)| at)].split_once(" =")
            })
        });
        // A pattern for days or times is no text, and a wrong one could not be shown.
        let is_read =
            |name: &str| FOR_VISITORS.iter().any(|start| name.starts_with(start)) && !name.ends_with("-format");
        messages.filter(move |(name, _)| is_read(name)).chain(OF_THE_SCRIPT)
    }

    /// One of those in `language`, with each gap as an author would write it.
    pub fn usual(name: &'static str, ours: &'static str, language: Language) -> String {
        let script = match language {
            _ if !name.starts_with("script-") => {
                let fill = |message: Message, gap| message.with(gap, format!("{{{gap}}}"));
                return gaps_in(ours).into_iter().fold(Message::new(name), fill).text(language);
            }
            Language::En => "{}",
            Language::Ja => include_str!("../../assets/onceform-ja.json"),
            Language::Ru => include_str!("../../assets/onceform-ru.json"),
        };
        let translated: HashMap<String, String> = serde_json::from_str(script).expect("our own file is JSON");
        translated.get(ours).map_or(ours, String::as_str).to_owned()
    }

    /// `ours` is the text that it replaces, which says what may be filled in.
    pub fn replace(&mut self, name: &str, ours: &str, wording: Wording) -> Result<(), String> {
        let known = gaps_in(ours);
        for language in Language::ALL {
            if let Some(unknown) = parts(wording.text(language)).find_map(|(_, it)| it.filter(|it| !known.contains(it)))
            {
                let known: Vec<_> = known.iter().map(|name| format!("{{{name}}}")).collect();
                let known = if known.is_empty() { "nothing".into() } else { known.join(", ") };
                return Err(format!("there is no {{{unknown}}}; this text can have {known} filled in"));
            }
        }
        self.0.insert(name.to_owned(), wording);
        Ok(())
    }

    pub fn voice(&self, language: Language) -> Voice<'_> {
        Voice { language, texts: Some(self).filter(|texts| !texts.0.is_empty()) }
    }
}

impl From<Language> for Voice<'_> {
    fn from(language: Language) -> Self {
        Self { language, texts: None }
    }
}

impl<'a> Voice<'a> {
    /// The message `id`, which takes no arguments.
    pub fn text(self, id: &str) -> String {
        self.own(id).map_or_else(|| self.language.text(id), str::to_owned)
    }

    /// The script's texts that are replaced, as JSON.
    pub fn for_script(self) -> Option<String> {
        let own: IndexMap<_, _> = OF_THE_SCRIPT.iter().filter_map(|(id, ours)| Some((*ours, self.own(id)?))).collect();
        serde_json::to_string(&Some(own).filter(|own| !own.is_empty())?).ok()
    }

    pub(super) fn replacement(self, message: &Message) -> Option<String> {
        let value = |name| match &message.arguments.iter().find(|(given, _)| *given == name)?.1 {
            Argument::Text(text) => Some(text.clone()),
            Argument::Number(number) => Some(number.to_string()),
            Argument::Day(day) => Some(self.language.day(*day)),
        };
        let filled = parts(self.own(&message.id)?)
            .map(|(text, name)| text.to_owned() + &name.and_then(value).unwrap_or_default());
        Some(filled.collect())
    }

    /// In a language that the form leaves out, ours stays.
    fn own(self, id: &str) -> Option<&'a str> {
        match self.texts?.0.get(id)? {
            Wording::Same(text) => Some(text),
            Wording::Each(texts) => texts.get(&self.language).map(String::as_str),
        }
    }
}

fn gaps_in(ours: &str) -> IndexSet<&str> {
    ours.split('$').skip(1).filter_map(|rest| rest.split([' ', '}']).next()).collect()
}

/// Each run of words, and the name in braces after it. `{limit}` may also be written as ours is, `{ $limit }`.
fn parts(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split_inclusive('}').map(|part| match part.strip_suffix('}').and_then(|part| part.rsplit_once('{')) {
        Some((words, name)) => (words, Some(name.trim().trim_start_matches('$'))),
        None => (part, None),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_scripts_texts_has_a_name() {
        let translated: IndexMap<String, String> =
            serde_json::from_str(include_str!("../../assets/onceform-ja.json")).unwrap();
        assert!(translated.keys().eq(OF_THE_SCRIPT.map(|(_, ours)| ours)));
    }
}
