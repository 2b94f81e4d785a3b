use leptos::prelude::*;

/// The outline of an icon on a 24 by 24 grid.
#[derive(Clone, Copy)]
pub struct Glyph(&'static str);

impl Glyph {
    pub const ADD: Self = Self("M12 5v14M5 12h14");
    pub const BAN: Self = Self("M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.5 6.5l11 11");
    pub const CHART: Self = Self("M4 4v16h16M8 15l4-5 3 3 5-7");
    pub const CLOSE: Self = Self("M6 6l12 12M18 6L6 18");
    pub const COPY: Self = Self("M9 9h11v11H9zM5 15H4V4h11v1");
    pub const DOWNLOAD: Self = Self("M12 4v11M7 11l5 5 5-5M5 20h14");
    pub const LINK: Self = Self(
        "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
    );
    pub const LOCK: Self = Self("M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3");
    pub const PIN: Self = Self("M8 4h8M9.5 4v6L7 14h10l-2.5-4V4M12 14v7");
    pub const REDO: Self = Self("M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h2");
    pub const SAVED: Self = Self("M6 4h12v17l-6-4.5L6 21z");
    pub const SWAP: Self = Self("M4 8h16M16 4l4 4-4 4M20 16H4M8 12l-4 4 4 4");
    pub const THEME: Self = Self("M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z");
    pub const TICK: Self = Self("M5 12.5l4.5 4.5L19 7.5");
    pub const UNDO: Self = Self("M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-2");
    pub const UPLOAD: Self = Self("M12 16V5M7 9l5-5 5 5M5 20h14");
}

#[component]
pub fn Icon(glyph: Glyph) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d=glyph.0 />
        </svg>
    }
}
