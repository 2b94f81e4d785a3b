//! The constants of the played fight. They are the same for every hero and name no item.

// The score. Its unit is a life: one hero's full health.

/// What a life is worth in the score.
pub(super) const POINTS_PER_LIFE: f64 = 100.0;
/// What damage and control are worth, when spread over heroes whom nobody is focusing.
pub(super) const UNFOCUSED: f64 = 0.5;
/// What a heal, a barrier or an aura is worth on an ally whom nobody is focusing, or who is too far.
pub(super) const SPREAD_AID: f64 = 0.2;
/// By position, how much a hero plays for itself: it stays in a fight longer, and helps allies less.
pub(super) const LEAD: [f64; 5] = [1.0, 0.9, 0.65, 0.35, 0.2];
/// The share of spread aid that is lost by a hero who plays only for itself.
pub(super) const AHEAD: f64 = 0.8;
/// What a save is worth, since it goes to the ally who would die without it.
pub(super) const TIMELY: f64 = 3.0;
/// The same for what a dispel, a reflection or a push undoes of an enemy's spells.
pub(super) const UNDONE: f64 = 1.2;
/// What drawing an enemy's fire is worth, beside stopping it.
pub(super) const DRAWN: f64 = 0.5;
/// The lives that the death of an endlessly rich hero costs the team.
pub(super) const STAKE: f64 = 0.9;
/// The gold, in items and levels, at which a death costs half of that.
pub(super) const HALF_STAKE: f64 = 18_000.0;
/// A hero of this speed would come too late for every fight. The share falls with its fourth power.
pub(super) const TOO_SLOW: f64 = 215.0;

/// The seconds of one clash, over which stacks that build up are averaged.
pub(super) const CLASH: f64 = 10.0;

// The team.

/// A hero takes this much of an even share of the other side's fire.
pub(super) const CROSSFIRE: f64 = 0.8;
/// The share of their attacks and burns that enemies get in, while allies disable and harry them.
pub(super) const UNHARRIED: f64 = 0.55;
/// So many times as much comes to a hero who is held.
pub(super) const HELD_FIRE: f64 = 3.2;
/// The share of that gain which a root gives, since its victim can still cast and use items.
pub(super) const ROOTED: f64 = 0.5;
/// The same for a silence, whose victim can walk but not save itself.
pub(super) const SILENCED: f64 = 0.2;
/// So many times as much comes to a hero who is caught.
pub(super) const CAUGHT_FIRE: f64 = 1.3;
/// So many times as many of their disables, which they keep for whoever comes forward.
pub(super) const DISABLES_DRAWN: f64 = 1.8;
/// So many times as many of their area spells.
pub(super) const AREAS_DRAWN: f64 = 1.5;
/// The share of the enemies' fire that an ally in danger is under.
pub(super) const FOCUS: f64 = 0.4;
/// The seconds between two allies' needs to be saved.
pub(super) const BETWEEN_SAVES: f64 = 3.5;
/// A hero with this share of an ally's wealth gives half of its items' saves away.
pub(super) const GENEROUS: f64 = 0.87;
/// The radius that reaches half of the other enemies.
pub(super) const SPACING: f64 = 850.0;
/// The same before they have had time to spread out.
pub(super) const SPACING_SURPRISED: f64 = 300.0;
/// The seconds that they take to spread out, once they react.
pub(super) const SPREADING: f64 = 0.6;
/// The share of its time that a melee hero loses following an enemy who is as fast.
pub(super) const FOOTWORK: f64 = 0.22;
/// The share of its speed at which a hero backs off from one who must come closer to strike.
pub(super) const KITING: f64 = 0.55;
/// The distance from the enemies at which none of them can reach.
pub(super) const SAFE: f64 = 1300.0;
/// However far back a hero stands, it has this share of the enemies' attention.
pub(super) const LEAST_ATTENTION: f64 = 0.3;
/// The share of their attacks and spells that enemies still send into a damage return or a
/// reflection, unless they are taunted.
pub(super) const WARY: f64 = 0.35;
/// A hero comes to a fight with between this share of its mana and all of it.
pub(super) const MANA_LEFT: f64 = 0.5;
/// It has regained mana for so many seconds on the way.
pub(super) const ON_THE_WAY: f64 = 30.0;
/// The distance within which the rest of both teams joins in.
pub(super) const JOINING: f64 = 900.0;
/// How far away the next enemy is.
pub(super) const NEXT_DISTANCE: f64 = 700.0;
/// The seconds in which enemies reveal a hero who begins to fade before their eyes.
pub(super) const REVEAL: f64 = 1.7;
/// How much of an enemy's attention an illusion draws, beside the hero itself.
pub(super) const DECOY: f64 = 0.08;
/// How often an enemy near death would get away between two casts of a perfect means of escape.
pub(super) const SLIPPERY: f64 = 4.0;
/// The speed of a leap that is no blink.
pub(super) const DASH: f64 = 1600.0;
/// The seconds unseen or beyond that distance of joining, and unhit, after which a hero has got away.
pub(super) const GETAWAY: f64 = 2.5;

// The player.

/// The seconds that each press of a button takes.
pub(super) const PRESS: f64 = 0.15;
/// The seconds by which chained disables overlap.
pub(super) const OVERLAP: f64 = 0.4;
/// The share of skill shots that land on an enemy who can move.
pub(super) const AIM: f64 = 0.6;
/// The share of health below which a hero heals.
pub(super) const HURT: f64 = 0.7;
/// The share below which it uses a defence.
pub(super) const DANGER: f64 = 0.55;
/// The share below which it leaves a fight that it is losing, if it has the means: for a hero who
/// plays only for the allies, and for one who plays only for itself.
pub(super) const LOSING: (f64, f64) = (0.5, 0.35);
