//! The played fight: a scene as a chart, how every scene went, and what the score is made of.

mod chart;
mod timeline;

use oddsmith_dota::{Played, Report, Scene, Side};

use self::chart::SceneChart;
use super::{game, grid, phrase, word};
use crate::ui::prelude::*;

/// The keys of a score's parts.
pub const PARTS: [&str; 4] = ["damage", "control", "support", "survival"];

/// The best build's fight, or that of the user's own.
fn played(report: &Report, is_mine: bool) -> Option<&Played> {
    let build = report.mine.as_ref().filter(|_| is_mine).or(report.builds.first())?;
    build.fight.as_ref()
}

#[component]
pub fn FightCard(answer: Answer<Report>) -> impl IntoView {
    let (is_mine, chosen) = (RwSignal::new(false), RwSignal::new(0));
    let scenes =
        answer.map(move |report| played(report, is_mine.get()).map(|it| it.scenes.clone()));
    let scenes = Memo::new(move |_| scenes.get().unwrap_or_default());
    let at = move || Some(chosen.get()).filter(|&at| at < scenes.read().len()).unwrap_or(0);
    let scene = Memo::new(move |_| scenes.read().get(at()).cloned());
    let options = Signal::derive(move || (scenes.read().iter().map(title).collect(), at()));
    let has_mine =
        answer.map(|report| report.mine.as_ref().is_some_and(|mine| mine.fight.is_some()));
    let build = move |(mine, key): (bool, &str)| {
        let pressed = Signal::derive(move || is_mine.get() == mine);
        view! { <Button label=word(key) class="pill" pressed on_press=move || is_mine.set(mine) /> }
    };
    let events =
        Signal::derive(move || scene.read().as_ref().map(timeline::table).unwrap_or_default());
    let events = view! { <Table title=word("fight.events") grid=events /> };
    let all_scenes = view! {
        <Table title=word("fight.scenes") grid=Signal::derive(move || outcomes(&scenes.read())) />
        <Table title=word("fight.points") grid=answer.map(points) />
    };
    view! {
        <Card title=word("fight") class="fight">
            <Row>
                <Menu path="scene" label=word("fight.scene") options on_choose=move |at| chosen.set(at) />
                <div class="chips" role="group" aria-label=word("fight.whose") hidden=move || !has_mine.get()>
                    {[(false, "best"), (true, "mine")].map(build)}
                </div>
            </Row>
            {dynamic(move || scene.get().map(|scene| view! { <SceneChart scene /> }))}
            <Fold title=t("ui.numbers") class="small">{events}</Fold>
            <Fold title=word("fight.all_scenes")>
                {all_scenes}
                <p class="hint">{word("fight.points_hint")}</p>
            </Fold>
        </Card>
    }
}

fn title(scene: &Scene) -> String {
    let key = match scene.opening {
        Side::Hero => "fight.you_open",
        Side::Enemy => "fight.caught",
    };
    say(&phrase(key).with("enemy", game::name(&scene.enemy)).with("distance", scene.distance))
}

/// How the scene ended for the hero.
fn ending(scene: &Scene) -> Phrase {
    match (scene.hero_dies_at, scene.hero_escapes_at) {
        (Some(at), _) => phrase("fight.dies").with("at", at),
        (None, Some(at)) => phrase("fight.escapes").with("at", at),
        (None, None) => phrase("fight.lives"),
    }
}

fn outcomes(scenes: &[Scene]) -> Grid {
    let mut grid = grid(&["fight.scene", "fight.first_kill", "fight.kills", "fight.you", "score"]);
    grid.rows.extend(scenes.iter().map(|scene| {
        vec![
            Cell::text(title(scene)),
            Cell::number(scene.enemy_dies_at, 1),
            Cell::number(f64::from(scene.kills), 0),
            Cell::text(say(&ending(scene))),
            Cell::number(scene.score, 1),
        ]
    }));
    grid
}

fn points(report: &Report) -> Grid {
    let builds = [report.builds.first(), report.mine.as_ref()].into_iter().flatten();
    let points: Vec<_> = builds.filter_map(|build| Some(build.fight.as_ref()?.points)).collect();
    let mut grid = grid(&["fight.part", "best", "mine"][..=points.len()]);
    let parts = points.iter().map(|it| [it.damage, it.control, it.support, it.survival]);
    for (at, key) in PARTS.into_iter().enumerate() {
        let name = Cell::text(word(&format!("fight.part.{key}")));
        grid.rows.push(
            [name].into_iter().chain(parts.clone().map(|it| Cell::number(it[at], 1))).collect(),
        );
    }
    grid
}
