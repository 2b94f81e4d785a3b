//! What the player bought in a real match, beside the plan for the same draft.

use oddsmith_dota::{Mistake, Report};

use super::{game, grid, phrase, pictures::picture, plan::percent, word};
use crate::ui::prelude::*;

#[component]
pub fn ReviewCard(answer: Answer<Report>) -> impl IntoView {
    let costliest = answer.map(|report| report.review.as_ref().map(|it| it.costliest.clone()));
    let costliest = dynamic(move || match costliest.get() {
        None => view! { <li class="hint">{t("ui.working")}</li> }.into_any(),
        Some(none) if none.is_empty() => view! { <li>{word("review.sound")}</li> }.into_any(),
        Some(mistakes) => mistakes.iter().map(mistake).collect_view().into_any(),
    });
    let notices = answer.map(|report| report.notices.iter().map(say).collect::<Vec<_>>().join(" "));
    view! {
        <section id="review" class="card" aria-label=word("tab.review")>
            <h3>{word("review.costliest")}</h3>
            <ul id="costliest">{costliest}</ul>
            <Table title=word("review.purchases") grid=answer.map(purchases) />
            <p class="hint" hidden=move || notices.read().is_empty()>{notices}</p>
        </section>
    }
}

fn mistake(Mistake { id, instead, reason, .. }: &Mistake) -> AnyView {
    let title = phrase("review.instead").with("item", game::name(id));
    let title = say(&title.with("instead", game::name(instead)));
    view! { <li><b>{picture(id)}{title}</b><p class="hint">{say(reason)}</p></li> }.into_any()
}

/// By the minute of purchase, with what was skipped at the minute that the plan has for it.
fn purchases(report: &Report) -> Grid {
    let mut grid = grid(&["item", "review.bought", "review.planned", "plan.head.players"]);
    let Some((review, plan)) = report.review.as_ref().zip(report.plan.as_ref()) else {
        return grid;
    };
    let row = |id: &str, [own, planned]: [Option<f64>; 2], share: Option<f64>, class| {
        let name = match class {
            "muted" => say(&phrase("review.skipped").with("item", game::name(id))),
            _ => game::name(id),
        };
        let share = Cell::figure(share, percent(share));
        let cells = [Cell::text(name), Cell::number(own, 0), Cell::number(planned, 0), share];
        cells.map(|cell| cell.class(class)).to_vec()
    };
    let skipped = plan.steps.iter().filter(|step| review.skipped.contains(&step.id));
    let mut skipped = skipped.peekable();
    let skip =
        |step: &oddsmith_dota::Step| row(&step.id, [None, Some(step.minute)], step.share, "muted");
    for bought in &review.purchases {
        while let Some(step) = skipped.next_if(|step| Some(step.minute) < bought.minute) {
            grid.rows.push(skip(step));
        }
        let is_costly = review.costliest.iter().any(|it| it.id == bought.id);
        let class = if is_costly { "bad" } else { "" };
        grid.rows.push(row(
            &bought.id,
            [bought.minute, bought.planned_minute],
            bought.share,
            class,
        ));
    }
    grid.rows.extend(skipped.map(skip));
    grid
}
