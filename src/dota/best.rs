//! The best build: its items, what each adds, and in a match how to get there.

use oddsmith_dota::{Build, Figure, Holding, Played, Report};

use super::{
    deals, game, grid, limits, notice,
    outlook::{beyond, held},
    phrase,
    pictures::picture,
    purse::{Start, start},
    sheet, word,
};
use crate::ui::prelude::*;

pub const MEASURES: [Figure; 3] = [Figure::Physical, Figure::Magic, Figure::Survival];

const MINE_BEST: &str = "dota.summary.mine_best";

fn is_mine_best(report: &Report) -> bool {
    report.summary.iter().any(|line| line.code == MINE_BEST)
}

#[component]
pub fn BestCard(answer: Answer<Report>) -> impl IntoView {
    let start = start();
    let best = answer.map(|report| report.builds.first().cloned());
    let best = Memo::new(move |_| best.get());
    let title = answer.map(|report| match report.search {
        _ if report.plan.is_some() => "planned",
        None => "given",
        Some(proof) if proof.proven => "best",
        Some(_) => "best_found",
    });
    let title = Signal::derive(move || {
        word(Some(title.get()).filter(|key| !key.is_empty()).unwrap_or("best"))
    });
    let next = answer.map(|report| report.next.as_ref().map(deals::next_item).unwrap_or_default());
    let totals = dynamic(move || best.read().as_ref().map(totals));
    let items = dynamic(move || {
        let (best, is_search) = (best.read(), start.get() != Start::Given);
        let rows = best.iter().flat_map(|build| {
            build.holdings.iter().map(move |holding| item_row(holding, build, is_search))
        });
        rows.collect_view()
    });
    let deals = answer.map(|report| {
        report
            .builds
            .first()
            .and_then(|best| best.trade.as_ref())
            .map(deals::table)
            .unwrap_or_default()
    });
    let is_mine_best = answer.map(is_mine_best);
    let moment = answer.map(|report| {
        let lineup = report.lineup.as_ref().filter(|lineup| lineup.minute != report.minute)?;
        Some(say(&phrase("played_at").with("minute", lineup.minute).with("level", lineup.level)))
    });
    view! {
        <Card title class="build">
            <dl class="totals">{totals}</dl>
            {notice(answer, "mostly_healing")}
            <p id="next" hidden=move || next.read().is_empty()>{next}</p>
            <Table title=word("deals") grid=deals />
            <ul class="items" id="best">{items}</ul>
            <p class="hint" hidden=move || moment.read().is_none()>{move || moment.get().unwrap_or_default()}</p>
            <p id="mine-best" hidden=move || !is_mine_best.get()>{t(MINE_BEST)}</p>
            <Table title=word("versus") grid=answer.map(versus) />
        </Card>
    }
}

/// How to read the build's figures, and how far it is proven.
#[component]
pub fn Footnote(answer: Answer<Report>) -> impl IntoView {
    let proof = answer.map(|report| {
        let proof = report.search?;
        let key = match (proof.proven, report.lineup.is_some()) {
            (true, _) => "proof",
            (false, true) => "found",
            (false, false) => return None,
        };
        let words = phrase(key).with("builds", proof.builds).with("evaluated", proof.evaluated);
        Some(say(&words.with("patch", report.patch.as_str())))
    });
    view! { <p class="hint footnote">{word("share_hint")} " " {move || proof.get().unwrap_or_default()}</p> }
}

fn totals(build: &Build) -> Vec<AnyView> {
    let measure = |it: Figure| (word(it.key()), sheet::written(it, sheet::value(build, it)));
    let measures = match &build.fight {
        None => MEASURES.map(measure),
        Some(Played { scenes, .. }) => {
            let kills: f64 = scenes.iter().map(|scene| f64::from(scene.kills)).sum();
            let lived = scenes.iter().filter(|scene| scene.hero_dies_at.is_none()).count();
            [
                (word("score"), words::fixed(build.score, 1)),
                (word("mean_kills"), words::fixed(kills / scenes.len() as f64, 1)),
                (word("lived"), say(&phrase("of").with("count", lived).with("all", scenes.len()))),
            ]
        }
    };
    let cost = (word("cost"), words::number(build.cost.into(), 0));
    let total = |(name, figure)| view! { <div><dt>{name}</dt><dd>{figure}</dd></div> }.into_any();
    measures.into_iter().chain([cost]).map(total).collect()
}

fn item_row(holding: &Holding, build: &Build, is_search: bool) -> AnyView {
    let name = game::name(&holding.id);
    let mode = holding.mode.as_ref().map(|mode| Phrase::new(format!("dota.mode.{mode}")));
    let mode = mode.map(|mode| say(&phrase("set_to").with("mode", mode)));
    let price = game::item(&holding.id).map(game::price);
    let share = say(&phrase("share").with("share", holding.share));
    let label = share.clone();
    let adds = MEASURES.iter().filter_map(|figure| {
        let amount = *holding.adds.get(figure).filter(|amount| amount.abs() >= 0.5)?;
        let sign = if amount < 0.0 { "−" } else { "+" };
        Some(say(&phrase(&format!("adds.{}", figure.key()))
            .with("amount", sign.to_owned() + &words::number(amount.abs(), 0))))
    });
    let needed =
        holding.needed_for.map(|figure| say(&phrase("needed_for").with("figure", figure.phrase())));
    let did = build.fight.iter().flat_map(|fight| &fight.items).find(|did| did.id == holding.id);
    let adds: Vec<_> = did.map_or_else(|| adds.collect(), |did| vec![say(&did.text)]);
    let adds: Vec<_> = adds.into_iter().chain(needed).chain(mode).collect();
    let notes = build.notes.iter().filter(|note| note.source == holding.id);
    let notes: Vec<_> = notes.map(|note| say(&note.text)).collect();
    view! {
        <li>
            <h3>{picture(&holding.id)}{name}</h3>
            <p class="adds">{adds.join(", ")} <span class="hint">{notes.join(" ")}</span></p>
            <p class="share hint" title=share>
                <meter value=holding.share.to_string() aria-label=label></meter>
                <span aria-hidden="true">{words::fixed(100.0 * holding.share, 0)} "%"</span>
            </p>
            <p class="price hint">{price}</p>
            <div class="actions">{is_search.then(|| actions(holding.id.clone()))}</div>
        </li>
    }
    .into_any()
}

fn actions(id: String) -> AnyView {
    let draft = draft();
    let [lock_label, ban_label] =
        ["lock", "ban"].map(|key| say(&phrase(key).with("name", game::name(&id))));
    let id = StoredValue::new(id);
    let pressed = Signal::derive(move || draft.with(limits::locked).contains(&id.read_value()));
    let lock = move || {
        let (id, is_locked) = (id.get_value(), pressed.get_untracked());
        draft.edit(|scenario| limits::lock(scenario, &id, !is_locked));
    };
    let ban = move || draft.edit(|scenario| limits::ban(scenario, &id.read_value()));
    view! {
        <Button label=lock_label icon=Glyph::LOCK class="bare quiet small" pressed on_press=lock />
        <Button label=ban_label icon=Glyph::BAN class="bare quiet small" on_press=ban />
    }
    .into_any()
}

/// What the user's own build lacks, and what it has in place of that.
fn versus(report: &Report) -> Grid {
    let mut grid = grid(&["take", "in_place_of", "own_score", "behind"]);
    let mine = report.mine.as_ref().filter(|mine| mine.behind > 0.0 && !is_mine_best(report));
    if let Some((best, mine)) = report.builds.first().zip(mine) {
        let (better, own) = (held(best), held(mine));
        grid.rows.push(vec![
            Cell::text(beyond(&better, &own)),
            Cell::text(beyond(&own, &better)).class("muted"),
            Cell::number(mine.score, 1),
            Cell::change(-100.0 * mine.behind, 1, "%"),
        ]);
    }
    grid
}
