//! The best build: its items, what each adds, and in a match how to get there.

use oddsmith_engine::dota::{Build, Deal, Figure, Holding, Report, Trade};

use super::{
    game, grid, limits, phrase,
    purse::{Plan, plan},
    sheet, word,
};
use crate::ui::prelude::*;

const MEASURES: [Figure; 3] = [Figure::Physical, Figure::Magic, Figure::Survival];

#[component]
pub fn BestCard(answer: Answer<Report>) -> impl IntoView {
    let plan = plan();
    let best = answer.map(|report| report.builds.first().cloned());
    let best = Memo::new(move |_| best.get());
    let title =
        Signal::derive(move || word(if plan.get() == Plan::Given { "given" } else { "best" }));
    let proof = answer.map(|report| {
        let proof = report.search.filter(|proof| proof.proven)?;
        let words = phrase("proof").with("builds", proof.builds).with("evaluated", proof.evaluated);
        Some(say(&words.with("patch", report.patch.as_str())))
    });
    let totals = dynamic(move || best.read().as_ref().map(totals));
    let items = dynamic(move || {
        let (best, is_search) = (best.read(), plan.get() != Plan::Given);
        let tiles = best.iter().flat_map(|build| {
            build.holdings.iter().map(move |holding| tile(holding, build, is_search))
        });
        tiles.collect_view()
    });
    let deals = answer.map(|report| {
        report.builds.first().and_then(|best| best.trade.as_ref()).map(deals).unwrap_or_default()
    });
    view! {
        <Card title>
            <dl class="totals">{totals}</dl>
            <Table title=word("deals") grid=deals />
            <ul class="tiles" id="best">{items}</ul>
            <p class="hint">{word("share_hint")} " " {move || proof.get().unwrap_or_default()}</p>
        </Card>
    }
}

fn totals(build: &Build) -> Vec<AnyView> {
    let measures = MEASURES
        .map(|figure| (word(figure.key()), sheet::written(figure, sheet::value(build, figure))));
    let cost = (word("cost"), words::number(build.cost.into(), 0));
    let total = |(name, figure)| view! { <div><dt>{name}</dt><dd>{figure}</dd></div> }.into_any();
    measures.into_iter().chain([cost]).map(total).collect()
}

fn tile(holding: &Holding, build: &Build, is_search: bool) -> AnyView {
    let name = game::name(&holding.id);
    let mode = holding.mode.as_ref().map(|mode| t(&format!("dota.mode.{mode}")));
    let details: Vec<_> =
        game::item(&holding.id).map(game::price).into_iter().chain(mode).collect();
    let adds = MEASURES.iter().filter_map(|figure| {
        let amount = *holding.adds.get(figure).filter(|amount| amount.abs() >= 0.5)?;
        let sign = if amount < 0.0 { "−" } else { "+" };
        Some(say(&phrase(&format!("adds.{}", figure.key()))
            .with("amount", sign.to_owned() + &words::number(amount.abs(), 0))))
    });
    let needed =
        holding.needed_for.map(|figure| say(&phrase("needed_for").with("figure", figure.phrase())));
    let adds: Vec<_> = adds.chain(needed).collect();
    let notes = build.notes.iter().filter(|note| note.source == holding.id);
    let notes: Vec<_> = notes.map(|note| say(&note.text)).collect();
    view! {
        <li class="tile">
            <h3>{name}</h3>
            <div class="actions">{is_search.then(|| actions(holding.id.clone()))}</div>
            <p class="hint">{details.join(" · ")}</p>
            <p class="share">
                <meter value=holding.share.to_string() aria-hidden="true"></meter>
                {say(&phrase("share").with("share", holding.share))}
            </p>
            <p class="adds">{adds.join(", ")}</p>
            <p class="hint">{notes.join(" ")}</p>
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

fn deals(trade: &Trade) -> Grid {
    let mut grid = grid(&["step", "item", "made_of", "gold"]);
    let row = |key: &str, deal: &Deal, gold: f64| {
        let name = Cell::text(game::name(&deal.id)).class("strong");
        vec![
            Cell::text(word(key)),
            name,
            Cell::text(game::names(&deal.from)),
            Cell::change(gold, 0, ""),
        ]
    };
    grid.rows.extend(trade.sell.iter().map(|deal| row("sell", deal, deal.gold)));
    grid.rows.extend(
        trade
            .buy
            .iter()
            .map(|deal| row(if deal.from.is_empty() { "buy" } else { "finish" }, deal, -deal.gold)),
    );
    if !trade.spare.is_empty() {
        grid.rows.push(vec![
            Cell::text(word("spare")),
            Cell::text(game::names(&trade.spare)),
            Cell::text(""),
            Cell::text(""),
        ]);
    }
    grid.rows.push(vec![
        Cell::text(word("gold_left")),
        Cell::text(""),
        Cell::text(""),
        Cell::number(trade.gold_left, 0),
    ]);
    grid
}
