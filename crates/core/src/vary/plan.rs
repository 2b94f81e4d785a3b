//! A `vary` that has been checked against its calculator.

use std::cmp::Reverse;

use serde_json::Value;

use super::{Vary, axis::Axis};
use crate::{
    Calculator, GameData, Phrase, Refusal, Sort,
    field::{Field, excerpt, suggest},
    sampling::MAX_ALSO,
};

const MAX_POINTS: usize = 2_500;

pub(super) struct Plan {
    document: Value,
    pub(super) data: GameData,
    pub(super) axis: Axis,
    pub(super) and: Option<Axis>,
    pub(super) watch: String,
    pub(super) also: Vec<String>,
    pub(super) target: Option<f64>,
}

impl Plan {
    pub(super) fn new<C: Calculator>(
        scenario: &C,
        vary: &Vary,
        data: &GameData,
    ) -> Result<Self, Refusal> {
        let at = Field::new("vary");
        let check = |document: &Value| C::read(document)?.start(data).map(drop);
        let axis = Axis::new(&at, &vary.range, &vary.document, &check)?;
        let and =
            vary.and.as_ref().map(|and| Axis::new(&at.at("and"), and, &vary.document, &check));
        let and = and.transpose()?;
        if let Some(and) = &and {
            if and.paths.iter().any(|path| axis.paths.contains(path)) {
                return Err(at.at("and.field").refuse(Phrase::new("vary.same_field")));
            }
            if axis.values.len() * and.values.len() > MAX_POINTS {
                let reason = Phrase::new("vary.too_many").with("max", MAX_POINTS);
                return Err(at.at("and.step").refuse(reason));
            }
        }
        let watch = at.at("watch").name(vary.watch.as_deref().unwrap_or(scenario.headline()))?;
        let also = at.at("also").list(&vary.also, MAX_ALSO, |at, path| at.name(path))?;
        let trimmed = |watch: &str| {
            let mut document = vary.document.clone();
            C::trim(&mut document, watch);
            document
        };
        let mut document = trimmed(watch);
        // What one figure can do without, another may need.
        if also.iter().any(|other| trimmed(other) != document) {
            document = vary.document.clone();
        }
        document["vary"] = Value::Null;
        Ok(Self {
            document,
            data: data.clone(),
            axis,
            and,
            watch: watch.into(),
            also: also.into_iter().map(str::to_owned).collect(),
            target: vary.target,
        })
    }

    /// How many points there are. They are numbered along the first axis, row after row.
    pub(super) fn len(&self) -> usize {
        self.axis.values.len() * self.and.as_ref().map_or(1, |and| and.values.len())
    }

    /// A point's value on each axis.
    pub(super) fn values(&self, point: usize) -> (f64, Option<f64>) {
        let (column, row) = self.place(point);
        (self.axis.values[column], self.and.as_ref().map(|and| and.values[row]))
    }

    /// The points in the order to work them out: coarse ones first, so that the shape shows early.
    pub(super) fn order(&self) -> Vec<usize> {
        let mut points: Vec<usize> = (0..self.len()).collect();
        points.order_by_key(|&point| {
            let (column, row) = self.place(point);
            let of_row = self.and.as_ref().map_or(u32::MAX, |and| and.coarseness(row));
            Reverse(self.axis.coarseness(column).min(of_row))
        });
        points
    }

    /// The scenario's document with these values in it.
    pub(super) fn document(&self, (value, second): (f64, Option<f64>)) -> Value {
        let mut document = self.document.clone();
        self.axis.set(&mut document, value);
        if let Some((and, second)) = self.and.as_ref().zip(second) {
            and.set(&mut document, second);
        }
        document
    }

    /// Refuses a path that the scenario's own `report` shows to be no figure.
    pub(super) fn check_watch(&self, report: &Value) -> Result<(), Refusal> {
        let vary = Field::new("vary");
        check_figure(&vary.at("watch"), &self.watch, report)?;
        let mut also = self.also.iter().enumerate();
        also.try_for_each(|(at, path)| check_figure(&vary.at("also").at(at), path, report))
    }

    fn place(&self, point: usize) -> (usize, usize) {
        (point % self.axis.values.len(), point / self.axis.values.len())
    }
}

/// A figure that does not exist in `report`, being `null` or past the end of a list, may yet exist
/// at other values.
fn check_figure(field: &Field, path: &str, report: &Value) -> Result<(), Refusal> {
    let no_figure = || field.refuse(Phrase::new("vary.no_figure").with("path", excerpt(path)));
    let found = path.split('.').try_fold(report, |value, step| match value {
        Value::Object(object) => object.get(step).ok_or_else(|| {
            let known: Vec<&str> = object.keys().map(String::as_str).collect();
            field.refuse(suggest("refusal.unknown_key", step, &known))
        }),
        Value::Array(_) => Ok(&value[step.parse::<usize>().map_err(|_| no_figure())?]),
        Value::Null => Ok(value),
        _ => Err(no_figure()),
    })?;
    if found.is_number() || found.is_null() { Ok(()) } else { Err(no_figure()) }
}
