//! The chances against a group's count, as a use of `vary`.

use serde_json::{Value, json};

use crate::common::{number, solve, with};

const RISKS: [&str; 3] = ["simulated.any_dead_a", "simulated.any_dropped_a", "simulated.win_b"];

fn goblins(count: u32) -> Value {
    json!({
        "calc": "encounter", "simulations": 500,
        "a": [{"class": "fighter", "count": 2}, {"class": "cleric"}],
        "b": [{"monster": "goblin", "count": count}],
    })
}

fn tuned(also: Value) -> Value {
    let vary = json!({"field": "b.0.count", "from": 1, "to": 7, "step": 3, "watch": RISKS[0]});
    with(&goblins(1), json!({"vary": with(&vary, json!({"also": also}))}))
}

#[test]
fn one_sweep_gives_every_risk_as_each_count_does_alone() {
    let curve = &solve(&tuned(json!(RISKS[1..]))).unwrap()["vary"];
    for (at, count) in [1, 4, 7].into_iter().enumerate() {
        let alone = solve(&goblins(count)).unwrap();
        let point = &curve["points"][at];
        let figures = [&point["figure"], &curve["also"][0][at], &curve["also"][1][at]];
        assert_eq!(figures.map(Value::as_f64), RISKS.map(|risk| Some(number(&alone, risk))));
        assert_eq!(point["interval"], alone["simulated"]["interval"]["any_dead_a"]);
    }
}

#[test]
fn a_further_figure_must_be_one() {
    let refused = |also| solve(&tuned(also)).unwrap_err().field;
    assert_eq!(refused(json!([RISKS[1], "simulated.wins"])), "vary.also.1");
    assert_eq!(refused(json!(vec![RISKS[1]; 4])), "vary.also");
}
