//! The fight on one sheet for the table, to print or to take as Markdown. Its code and its words are
//! downloaded on demand.

mod block;

use leptos::task::spawn_local;
use oddsmith_dnd5e::encounter::Report;
use oddsmith_web::host;

use self::block::Block;
use super::common::{Roster, encounter_name, group_name, phrase, word};
use crate::{calculator::on_demand, monsters::Bestiary, ui::prelude::*};

/// The lines of the summary that belong on the sheet.
const NOTES: [&str; 3] = ["encounter.range_line", "encounter.rating", "encounter.rating_alone"];

#[derive(Default, PartialEq)]
struct Sheet {
    notes: Vec<String>,
    fights: Vec<Fight>,
}

#[derive(PartialEq)]
struct Fight {
    title: String,
    /// Surprise, and how it may end.
    terms: Vec<String>,
    foes: Vec<Block>,
}

pub fn view(answer: Answer<Report>) -> AnyView {
    on_demand_with(answer, on_demand!(encounter_sheet, load))
}

async fn load() -> Result<View, Phrase> {
    futures::future::try_join(words::add("ability"), words::add("table-sheet")).await?;
    Ok(card)
}

fn card() -> AnyView {
    let (answer, bestiary) = (expect_context::<Answer<Report>>(), expect_context::<Bestiary>());
    let (draft, run) = (draft(), run());
    bestiary.request();
    let sheet = Memo::new(move |_| {
        let of = |report: &Report| {
            draft.with(|scenario| Sheet::new(scenario, report, &run.summary.read(), bestiary))
        };
        answer
            .get()
            .filter(|_| run.has_reported_on(draft))
            .map(|report| of(&report))
            .unwrap_or_default()
    });
    let copy = move || {
        let text = sheet.read_untracked().markdown();
        spawn_local(async move {
            match host::copy_text(&text).await.is_truthy() {
                true => notices::confirm(phrase("sheet.copied")),
                false => notices::warn(Phrase::new("ui.not_copied")),
            }
        });
    };
    let save =
        move || host::download("encounter.md", "text/markdown", &sheet.read_untracked().markdown());
    view! {
        <Card title=word("sheet.title")>
            <Row>
                <Button label=word("sheet.print") class="small" on_press=|| _ = window().print() />
                <Button label=word("sheet.copy") icon=Glyph::COPY class="small" on_press=copy />
                <Button label=word("sheet.save") icon=Glyph::DOWNLOAD class="small" on_press=save />
            </Row>
            <div id="table-sheet">{dynamic(move || sheet.read().view())}</div>
        </Card>
    }
    .into_any()
}

impl Sheet {
    fn new(scenario: &Value, report: &Report, summary: &[Phrase], bestiary: Bestiary) -> Self {
        let party = report.members.a.iter().filter(|member| member.count > 0);
        let party: Vec<_> = party.map(|member| group_name(member, bestiary)).collect();
        let lines = summary
            .iter()
            .enumerate()
            .filter(|(at, line)| *at == 0 || NOTES.contains(&line.code.as_str()));
        let mut notes = vec![format!("{}: {}.", word("party"), party.join(", "))];
        notes.extend(lines.map(|(_, line)| say(line)));
        let fight = |index: usize| {
            let roster = Roster::Foes(index);
            let keys = if index == 0 { scenario } else { &scenario["then"][index - 1] };
            // Foes that were left to `suggest` are those that it has found.
            let suggested = report
                .suggestions
                .first()
                .or(report.search.as_ref().and_then(|it| it.nearest.as_ref()));
            let foes = suggested
                .filter(|_| keys["b"][0].is_null())
                .map_or_else(|| keys["b"].clone(), |it| json!(it.b));
            let members =
                roster.members(report).iter().enumerate().filter(|(_, member)| member.count > 0);
            Fight {
                title: if report.day.is_empty() { word("foes") } else { encounter_name(index) },
                terms: terms(keys),
                foes: members.map(|(at, member)| Block::new(&foes[at], member, bestiary)).collect(),
            }
        };
        Self { notes, fights: (0..report.day.len().max(1)).map(fight).collect() }
    }

    fn view(&self) -> AnyView {
        let paragraphs = |lines: &[String]| {
            lines.iter().map(|line| view! { <p>{line.clone()}</p> }).collect_view()
        };
        let fight = |Fight { title, terms, foes }: &Fight| {
            view! { <h3>{title.clone()}</h3> {paragraphs(terms)} <div class="blocks">{foes.iter().map(Block::view).collect_view()}</div> }
        };
        (paragraphs(&self.notes), self.fights.iter().map(fight).collect_view()).into_any()
    }

    fn markdown(&self) -> String {
        let mut parts = vec![format!("# {}", t("nav.encounter"))];
        parts.extend(self.notes.iter().map(|note| escaped(note)));
        for Fight { title, terms, foes } in &self.fights {
            parts.push(format!("## {title}"));
            parts.extend(terms.iter().map(|term| escaped(term)));
            for Block { title, lines, .. } in foes {
                let line = |(label, text): &(String, String)| {
                    format!("- **{}.** {}", escaped(label), escaped(text))
                };
                parts.push(format!("### {}", escaped(title)));
                parts.push(lines.iter().map(line).collect::<Vec<_>>().join("\n"));
            }
        }
        parts.join("\n\n") + "\n"
    }
}

fn terms(keys: &Value) -> Vec<String> {
    let given = ["rest", "surprised", "distance", "hold_out", "flee_at"].into_iter();
    let given = given.filter(|&key| !keys[key].is_null() && keys[key] != false && keys[key] != 0);
    given.map(|key| say(&phrase(&format!("sheet.{key}")).with("x", keys[key].clone()))).collect()
}

/// Text as Markdown shows it unchanged, on one line.
fn escaped(text: &str) -> String {
    let marked = |c: char| {
        "\\`*_[]<>#|~&".contains(c).then_some('\\').into_iter().chain([if c == '\n' {
            ' '
        } else {
            c
        }])
    };
    text.chars().flat_map(marked).collect()
}
