//! What the joystick does on each screen.

use super::screen::{BATTLE_MENU, COLLECTION_PAGES, MAIN_MENU, SCAN_TICKS};
use super::{Ball, Gesture, Out, Screen, Way, residents};
use crate::referee::{Ask, LADDER, Refusal, Scan};
use crate::roster::Directory;
use crate::sound::Sound;

const VERTICAL: [Way; 2] = [Way::Up, Way::Down];
const SIDEWAYS: [Way; 2] = [Way::Left, Way::Right];
/// A push meant to hurry the last beat must not also dismiss the result.
const OUTCOME_TICKS: u32 = 30;

impl Ball {
    pub(super) fn steer(&mut self, gesture: Gesture, directory: &Directory, out: &mut Out) {
        self.age = self.age.saturating_add(1);
        if self.move_cursor(gesture, directory) {
            out.sound = Some(Sound::Cursor);
        }
        let next = if gesture.back {
            self.go_back(out).inspect(|_| out.sound = Some(Sound::Back))
        } else if gesture.pushed {
            self.select(directory, out).inspect(|_| out.sound = out.sound.or(Some(Sound::Select)))
        } else {
            None
        };
        if let Some(next) = next.or_else(|| self.run(gesture, directory, out)) {
            self.show(next);
        }
    }

    fn move_cursor(&mut self, gesture: Gesture, directory: &Directory) -> bool {
        match &mut self.screen {
            Screen::Menu { cursor } => gesture.scroll(cursor, MAIN_MENU.len(), VERTICAL),
            Screen::BattleMenu { cursor } => gesture.scroll(cursor, BATTLE_MENU.len(), VERTICAL),
            Screen::LeaveCampus { cursor } => gesture.scroll(cursor, 2, VERTICAL),
            Screen::Ladder { cursor } => gesture.scroll(cursor, LADDER.len() + 1, VERTICAL),
            Screen::Listening { offers, cursor } => {
                gesture.scroll(cursor, offers.len() + 1, VERTICAL)
            }
            Screen::Collection { professor, page } => {
                gesture.scroll(professor, directory.professors(), SIDEWAYS)
                    || gesture.scroll(page, COLLECTION_PAGES, VERTICAL)
            }
            Screen::Selection { cursor, is_chosen: false, .. } => {
                gesture.scroll(cursor, self.progress.captures.len(), SIDEWAYS)
            }
            _ => false,
        }
    }

    fn select(&mut self, directory: &Directory, out: &mut Out) -> Option<Screen> {
        let mut ask = |ask, next| {
            out.asks.push(ask);
            next
        };
        match &mut self.screen {
            Screen::Menu { cursor: 0 } => Some(Screen::Reader),
            Screen::Menu { cursor: 1 } | Screen::LeaveCampus { cursor: 0 } => Some(Screen::Campus),
            Screen::Menu { cursor: 2 } => {
                let professor =
                    self.progress.captures.last().map_or(0, |capture| capture.professor);
                Some(Screen::Collection { professor, page: 0 })
            }
            Screen::Menu { .. } if self.progress.captures.is_empty() => {
                out.sound = Some(Sound::Refused);
                Some(Screen::Notice(Refusal::NoProfemon))
            }
            Screen::Menu { .. } => Some(Screen::BattleMenu { cursor: 0 }),
            Screen::Campus => {
                match self.walker.neighbour(&residents(&self.progress, directory.professors())) {
                    Some(professor) => Some(Self::start_scan(None, Ask::Meet(professor), out)),
                    None => Some(Screen::LeaveCampus { cursor: 0 }),
                }
            }
            Screen::LeaveCampus { .. } => Some(Screen::Menu { cursor: 1 }),
            Screen::BattleMenu { cursor: 0 } => {
                Some(Screen::Ladder { cursor: self.progress.rungs_won.min(LADDER.len() - 1) })
            }
            Screen::BattleMenu { cursor: 1 } => ask(Ask::Broadcast, Some(Screen::Broadcasting)),
            Screen::BattleMenu { cursor: 2 } => {
                ask(Ask::Listen, Some(Screen::Listening { offers: vec![], cursor: 0 }))
            }
            Screen::Ladder { cursor } if *cursor < LADDER.len() => {
                ask(Ask::Challenge { rung: *cursor }, None)
            }
            Screen::Listening { offers, cursor } if *cursor < offers.len() => {
                ask(Ask::Accept { game: offers[*cursor].game }, None)
            }
            Screen::Selection { cursor, is_chosen: is_chosen @ false, .. } => {
                *is_chosen = true;
                ask(Ask::Choose { professor: self.progress.captures.get(*cursor)?.professor }, None)
            }
            Screen::Selection { .. } => None,
            _ => self.go_back(out),
        }
    }

    fn go_back(&mut self, out: &mut Out) -> Option<Screen> {
        if matches!(
            self.screen,
            Screen::Broadcasting | Screen::Listening { .. } | Screen::Selection { .. }
        ) {
            out.asks.push(Ask::Leave);
        }
        Some(match self.screen {
            Screen::Off | Screen::Menu { .. } | Screen::Scanning { .. } | Screen::Battle(_) => {
                return None;
            }
            Screen::Outcome { .. } if self.age < OUTCOME_TICKS => return None,
            Screen::Reader | Screen::Scanned { card: Some(_), .. } => Screen::Menu { cursor: 0 },
            Screen::Scanned { card: None, .. } | Screen::LeaveCampus { .. } => Screen::Campus,
            Screen::Campus | Screen::Notice(Refusal::NoProfemon) => Screen::Menu { cursor: 1 },
            Screen::Collection { .. } => Screen::Menu { cursor: 2 },
            Screen::BattleMenu { .. } | Screen::Outcome { .. } => Screen::Menu { cursor: 3 },
            Screen::Broadcasting | Screen::Notice(Refusal::NobodyListened) => {
                Screen::BattleMenu { cursor: 1 }
            }
            Screen::Listening { .. } | Screen::Notice(Refusal::OfferGone) => {
                Screen::BattleMenu { cursor: 2 }
            }
            Screen::Ladder { .. } | Screen::Selection { .. } | Screen::Notice(_) => {
                Screen::BattleMenu { cursor: 0 }
            }
        })
    }

    /// What goes on by itself, or by a held direction.
    fn run(&mut self, gesture: Gesture, directory: &Directory, out: &mut Out) -> Option<Screen> {
        match &mut self.screen {
            Screen::Campus => {
                self.walker.walk(
                    gesture.flicked,
                    gesture.held,
                    &residents(&self.progress, directory.professors()),
                );
                None
            }
            Screen::Scanning { card, answer } if self.age >= SCAN_TICKS => {
                let answer = answer.take()?;
                out.sound = Some(match answer {
                    Scan::Captured(_) => Sound::Captured,
                    Scan::Repeated(_) => Sound::Repeated,
                    Scan::Unknown => Sound::Refused,
                });
                Some(Screen::Scanned { card: card.take(), answer })
            }
            Screen::Selection { .. } if gesture.flicked == Some(Way::Down) => self.go_back(out),
            Screen::Battle(fight) => {
                let won = fight.advance(gesture, directory, out)?;
                out.sound = Some(if won { Sound::Win } else { Sound::Loss });
                Some(Screen::Outcome {
                    opponent: fight.opponent.clone(),
                    professor: fight.professors[0],
                    won,
                })
            }
            _ => None,
        }
    }

    pub(super) fn start_scan(card: Option<String>, ask: Ask, out: &mut Out) -> Screen {
        out.asks.push(ask);
        out.sound = Some(Sound::Scanning);
        Screen::Scanning { card, answer: None }
    }
}
