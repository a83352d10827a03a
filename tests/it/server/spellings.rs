//! Seeded properties: every spelling of one content compares equal, and different contents never do.

use std::collections::BTreeMap;

use rand::prelude::*;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::{JSON, OPEN_FORM, send_raw};
use crate::support::{Answer, Part, Server, multipart, new_key, send};

/// Already normalised: no text is empty or has white space at an end.
type Content = BTreeMap<String, Vec<String>>;

/// Few and awkward, so that contents often differ by little.
const PIECES: [&str; 16] =
    ["a", "A", "1", "=", "&", "+", "%41", "\"", "\\", ";", "x y", "x\ny", "é", "e\u{301}", "表", "🙂"];

fn text(random: &mut StdRng) -> String {
    (0..random.random_range(1..4)).map(|_| *PIECES.choose(random).unwrap()).collect()
}

fn content(random: &mut StdRng) -> Content {
    let fields = random.random_range(1..5);
    (0..fields).map(|_| (text(random), (0..random.random_range(1..4)).map(|_| text(random)).collect())).collect()
}

/// The least changes that make other content.
fn neighbour(content: &Content, random: &mut StdRng) -> Content {
    let mut other = content.clone();
    let name = content.keys().choose(random).unwrap();
    let mut texts = other.remove(name).unwrap();
    match random.random_range(0..6) {
        0 => texts.reverse(),
        1 => texts = vec![texts.concat()],
        2 => texts.push(texts[0].clone()),
        3 => texts[0] = text(random),
        // The same characters, with the border between name and value moved.
        4 => drop(other.insert(format!("{name}{}", texts.remove(0)), vec![text(random)])),
        _ => drop(other.insert(text(random), std::mem::take(&mut texts))),
    }
    other.extend((!texts.is_empty()).then(|| (name.clone(), texts)));
    other
}

/// Sends the content as some client might: in any encoding and order, padded, and among blanks.
async fn send_some_spelling(server: &Server, key: &str, content: &Content, random: &mut StdRng) -> Answer {
    let mut fields: Vec<_> = content.clone().into_iter().chain([("blank".to_owned(), Vec::new())]).collect();
    fields.shuffle(random);
    for (name, texts) in &mut fields {
        name.push_str(["", "[]"].choose(random).unwrap());
        texts.insert(random.random_range(0..=texts.len()), String::new());
        for text in texts {
            let [before, after] = [(); 2].map(|()| *["", " ", "\u{3000}", "\r\n\t"].choose(random).unwrap());
            *text = format!("{before}{}{after}", text.replace('\n', ["\n", "\r\n", "\r"].choose(random).unwrap()));
        }
    }
    let pairs = fields.iter().flat_map(|(name, texts)| texts.iter().map(move |text| (name.as_str(), text.as_str())));
    let request = server.api("contact", key);
    match random.random_range(0..3) {
        0 => send(request.form(&pairs.collect::<Vec<_>>())).await,
        1 => send(multipart(request, &pairs.map(|(name, text)| Part::Text(name, text)).collect::<Vec<_>>())).await,
        _ => {
            let members: Vec<_> =
                fields.iter().map(|(name, texts)| format!("{} :\n{}", json!(name), json!(texts))).collect();
            send_raw(request, JSON, format!("{{ {} }}", members.join(","))).await
        }
    }
}

#[tokio::test]
async fn every_spelling_of_one_content_is_a_replay_and_is_stored_alike() {
    let (server, random) = (Server::start(OPEN_FORM).await, &mut StdRng::seed_from_u64(1));
    let mut expected = Vec::new();
    for _ in 0..150 {
        let (key, content) = (new_key(), content(random));
        let first = send_some_spelling(&server, &key, &content, random).await;
        first.accepted();
        for _ in 0..4 {
            let again = send_some_spelling(&server, &key, &content, random).await;
            assert!(again.is_replay() && again.text == first.text, "{content:?}: {again:?}");
        }
        let as_stored = |(name, texts): (String, Vec<String>)| match &texts[..] {
            [text] => (name, json!(text)),
            _ => (name, json!(texts)),
        };
        expected.push(content.into_iter().map(as_stored).collect::<Value>());
    }
    let stored: Vec<_> = server.site.rows().await.iter().map(|row| row["fields"].clone()).collect();
    assert_eq!(stored, expected);
}

#[tokio::test]
async fn different_contents_are_never_a_replay() {
    let (server, random) = (Server::start(OPEN_FORM).await, &mut StdRng::seed_from_u64(2));
    for _ in 0..150 {
        let (key, content) = (new_key(), content(random));
        send_some_spelling(&server, &key, &content, random).await.accepted();
        for _ in 0..4 {
            let other = neighbour(&content, random);
            let answer = send_some_spelling(&server, &key, &other, random).await;
            assert_eq!(answer.status, if other == content { 201 } else { 409 }, "{content:?}, then {other:?}");
        }
    }
    assert_eq!(server.site.rows().await.len(), 150);
}
