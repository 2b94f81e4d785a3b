//! Builds the view a part at a time, so that no task holds the page up for long.

use std::{cell::RefCell, collections::VecDeque};

use futures::future::LocalBoxFuture;
use leptos::{prelude::*, task::spawn_local};
use oddsmith_web::host;

use super::dynamic;

thread_local! {
    /// A signal for each part that waits, which is set when its turn comes.
    static QUEUE: RefCell<VecDeque<RwSignal<bool>>> = RefCell::default();
    /// How many tasks have yet to put something in the page.
    static UNFINISHED: ArcRwSignal<usize> = ArcRwSignal::default();
}

/// Whether some part of the view is still to be loaded or built.
pub(super) fn is_building() -> bool {
    UNFINISHED.with(|count| count.get() > 0)
}

/// Runs `work`, and counts as [building](is_building) until what it changed is in the page.
pub(super) fn spawn_building(work: LocalBoxFuture<'static, ()>) {
    UNFINISHED.with(|count| *count.write() += 1);
    spawn_local(async move {
        work.await;
        // Views follow their signals only later in the task.
        host::yield_now().await;
        UNFINISHED.with(|count| *count.write() -= 1);
    });
}

/// Builds its children in a task of their own, after the parts that were deferred before them.
#[component]
pub fn Deferred(children: Children) -> impl IntoView {
    let is_due = RwSignal::new(false);
    if QUEUE.with_borrow(VecDeque::is_empty) {
        spawn_building(Box::pin(build_queue()));
    }
    QUEUE.with_borrow_mut(|queue| queue.push_back(is_due));
    once(is_due.into(), children)
}

/// What `build` gives, from the first time that `is_due` holds.
pub(super) fn once(is_due: Signal<bool>, build: Children) -> AnyView {
    let was_due = Memo::new(move |was| was == Some(&true) || is_due.get());
    let build = RefCell::new(Some(build));
    dynamic(move || was_due.get().then(|| build.take().map(untrack)))
}

async fn build_queue() {
    while !QUEUE.with_borrow(VecDeque::is_empty) {
        host::yield_now().await;
        if let Some(is_due) = QUEUE.with_borrow_mut(VecDeque::pop_front) {
            is_due.try_set(true);
        }
    }
}
