//! What the screens say about moves, beats and opponents.

use crate::referee::{Beat, LADDER, Opponent};
use crate::roster::Profile;
use crate::rules::{CERTAIN, Condition, Effect, Happening, Impact, Matchup, Move};

pub(super) fn opponent_name(opponent: &Opponent) -> &str {
    match opponent {
        Opponent::Computer { rung } => LADDER[*rung].name,
        Opponent::Player { name }
        | Opponent::Member { name }
        | Opponent::Watched { names: [_, name] } => name,
    }
}

pub(super) fn versus(opponent: &Opponent) -> String {
    format!("vs {}", opponent_name(opponent))
}

pub(super) fn percent(thousandths: u16) -> String {
    format!("{}%", thousandths / 10)
}

/// Describes a move's effect in at most 17 characters.
pub(super) fn effect(details: &Move) -> String {
    let what = match details.effect {
        None => return String::new(),
        Some(Effect::Inflict(Condition::Confused)) => "Confuses".into(),
        Some(Effect::Inflict(Condition::Dozing)) => "Foe dozes".into(),
        Some(Effect::Inflict(Condition::Stressed)) => "Stresses".into(),
        Some(Effect::Shift(stat, stages @ 1..)) => format!("{} +{stages}", stat.label()),
        Some(Effect::Shift(stat, stages)) => format!("Foe {}{stages}", stat.label()),
        Some(Effect::Heal) => "Heals".into(),
        Some(Effect::Drain) => "Drains HP".into(),
        Some(Effect::Recoil) => "Hurts user".into(),
        Some(Effect::First) => "Goes first".into(),
        Some(Effect::Twice) => "Hits twice".into(),
    };
    if details.effect_chance < CERTAIN {
        format!("{what} {}", percent(details.effect_chance))
    } else {
        what
    }
}

/// Returns a beat's text, and a second line to show once the beat has taken effect.
pub(super) fn beat(beat: &Beat, subject: &Profile) -> (String, &'static str) {
    let name = &subject.name;
    let (deed, sequel) = match beat.happening {
        Happening::Used { slot, impact } => {
            let sequel = match impact {
                Impact::Missed => "It missed!",
                Impact::Hit(Matchup::Strong) => "Top marks!",
                Impact::Hit(Matchup::Weak) => "Could do better.",
                Impact::Hit(Matchup::Even) | Impact::Harmless => "",
            };
            return (format!("{name} used {}", subject.move_names[slot]), sequel);
        }
        Happening::Shifted(stat, stages) => {
            let change = if stages > 0 { "rose" } else { "fell" };
            let amount = if stages.unsigned_abs() > 1 { " a lot" } else { "" };
            return (format!("{name}'s {} {change}{amount}!", stat.label()), "");
        }
        Happening::NoEffect => return ("Nothing came of it.".into(), ""),
        Happening::HitAgain { .. } => ("hit again!", ""),
        Happening::Afflicted(Condition::Confused) => ("lost the thread!", "Confused"),
        Happening::Afflicted(Condition::Dozing) => ("nodded off!", "Dozing"),
        Happening::Afflicted(Condition::Stressed) => ("has a deadline!", "Stressed"),
        Happening::Suffered(Condition::Confused) => ("walked into a desk.", "Confused"),
        Happening::Suffered(Condition::Dozing) => ("is snoring.", "Dozing"),
        Happening::Suffered(Condition::Stressed) => ("frets and frets.", "Stressed"),
        Happening::Recovered(Condition::Confused) => ("found the thread.", ""),
        Happening::Recovered(Condition::Dozing) => ("woke up.", ""),
        Happening::Recovered(Condition::Stressed) => ("got an extension.", ""),
        Happening::Healed => ("feels better.", ""),
        Happening::Recoiled => ("overdid it.", ""),
        Happening::Overtime => ("is worn down.", "Overtime!"),
        Happening::Fainted => ("fainted!", ""),
    };
    (format!("{name} {deed}"), sequel)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Stat;

    #[test]
    fn the_largest_fall_that_a_club_can_send_is_put_into_words() {
        let happening = Happening::Shifted(Stat::Atk, i8::MIN);
        let fall = Beat { side: 0, happening, fighters: Default::default() };
        let (text, _) = beat(&fall, &crate::Roster::default().directory[0]);
        assert!(text.ends_with("Attack fell a lot!"), "{text}");
    }
}
