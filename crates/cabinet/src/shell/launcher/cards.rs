//! The launcher's cards: the arcade's own games, then what the player has made, and then what is on
//! the club's shelf.

use std::ops::Range;

use arcade_cartridge::Breadboard;
use arcade_machine::{Catalog, Control, Game, Machine, Setup};
use arcade_online::protocol::{ItemId, ShelfItem};
use bevy::ecs::system::SystemParam;

use super::ChosenCard;
use super::last_played::{self, LastPlayed};
use crate::base::levels::Levels;
use crate::base::prelude::*;
use crate::features::cartridges::{CartridgeId, CartridgeState, Cartridges, EDIT, Shelf};
use crate::features::club::{self, ClubConnection};
use crate::play::ghosts::BestRuns;
use crate::play::{BestScores, RunningGame, Source, StartGame};

/// How many consoles have a large card. Any further games go in the row of small cards.
const MAX_LARGE_CARDS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let keep_up = (list_cards, choose_last_cartridge).chain();
    app.init_resource::<Cards>().add_systems(Update, keep_up.in_set(CabinetSystems::FindPlayers));
}

#[derive(Resource, Default)]
pub(crate) struct Cards(pub(crate) Vec<Card>);

/// What the launcher and the how-to-play page say about one game.
#[derive(Clone)]
pub(crate) struct Card {
    pub(crate) title: String,
    pub(crate) blurb: String,
    /// A few words under the title, for when there is no best score to show.
    pub(super) byline: String,
    pub(crate) controls: &'static [Control],
    pub(crate) game: Game,
    pub(crate) kind: CardKind,
}

/// What choosing a card starts. No two cards have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CardKind {
    Game(&'static str),
    /// Whatever was played last.
    GoOn,
    /// The list of cartridges, where a new one is written.
    MakeAGame,
    Cartridge(CartridgeId),
    Level(u64),
    AtClub(ItemId),
}

/// All that a card's best score can come from.
#[derive(SystemParam)]
pub(crate) struct Records<'w> {
    scores: BestScores<'w>,
    levels: Res<'w, Stored<Levels>>,
    runs: Res<'w, Stored<BestRuns>>,
}

impl Card {
    pub(crate) fn of_game(game: Game) -> Self {
        Self {
            title: game.title.into(),
            blurb: game.blurb.into(),
            byline: format!("{} console", game.console.name()),
            controls: game.controls,
            game,
            kind: CardKind::Game(game.id),
        }
    }

    pub(crate) fn of_cartridge(game: Game, header: Breadboard) -> Self {
        let players = match header.players {
            1 => "one player".into(),
            count => format!("{count} players"),
        };
        let about = match header.about.as_str() {
            "" => format!("A game in Python, for {players}."),
            about => about.into(),
        };
        Self {
            title: header.title,
            blurb: match header.author.as_str() {
                "" => about,
                author => format!("{about} By {author}."),
            },
            byline: "Your cartridge".into(),
            controls: arcade_cartridge::BUTTON_HELP,
            ..Self::of_game(game)
        }
    }

    /// Makes a card for something that `game` plays, other than the game itself.
    fn named(game: Game, kind: CardKind, title: &str, byline: &str, blurb: &str) -> Self {
        Self {
            title: title.into(),
            blurb: blurb.into(),
            byline: byline.into(),
            kind,
            ..Self::of_game(game)
        }
    }

    fn of_club_item(game: Game, item: &ShelfItem) -> Self {
        let byline = format!("Club: {}", item.author);
        let blurb = format!("{} By {}, on the club's shelf.", item.about, item.author);
        Self::named(game, CardKind::AtClub(item.id), &item.title, &byline, blurb.trim())
    }

    /// Formats the best score, such as "Most flies: 12", if there is one.
    pub(crate) fn best_score(&self, records: &Records) -> Option<String> {
        match self.kind {
            CardKind::Game(_) => records.scores.describe(&self.game),
            CardKind::Cartridge(id) => records.scores.describe_key(&id.save_key()),
            CardKind::Level(id) => {
                let time = records.runs.get().describe_best_on(records.levels.get().find(id)?)?;
                Some(format!("Best time: {time}"))
            }
            CardKind::GoOn | CardKind::MakeAGame | CardKind::AtClub(_) => None,
        }
    }

    /// Formats the best score of a game that keeps one, with "none yet" if no score is saved.
    pub(crate) fn best_score_or_none(&self, records: &Records) -> Option<String> {
        let label = self.game.score_label.filter(|_| matches!(self.kind, CardKind::Game(_)));
        self.best_score(records).or_else(|| Some(format!("{}: none yet", label?)))
    }
}

impl CardKind {
    pub(super) fn play(self, world: &mut World) {
        let catalog = world.resource::<Catalog>();
        let setup = match self {
            Self::Game(id) => {
                catalog.find(id).map(|game| Setup::new(game, 0)).map_err(|it| it.to_string())
            }
            Self::Level(id) => {
                let level = world.resource::<Stored<Levels>>().get().find(id);
                level
                    .map_or_else(|| Err("it has been removed".into()), |level| level.setup(catalog))
            }
            Self::GoOn => return last_played::go_on(world),
            Self::MakeAGame => return (EDIT.action)(world),
            Self::AtClub(id) => return club::show_item(world, id),
            Self::Cartridge(id) => {
                return with_param::<Cartridges>(world, |cartridges| {
                    cartridges.play_from_shelf(id)
                });
            }
        };
        match setup {
            Ok(setup) => StartGame(Source::Game { setup, seed: None }).apply(world),
            Err(cause) => {
                world.resource_mut::<Notices>().post(format!("That cannot be played: {cause}."))
            }
        }
    }
}

impl Cards {
    /// Returns the indices of the games on each large card. A family of games shares one card.
    pub(crate) fn large(&self) -> Vec<Range<usize>> {
        let game_count = self.0.partition_point(|card| matches!(card.kind, CardKind::Game(_)));
        let families = self.0[..game_count].chunk_by(|a, b| a.game.family() == b.game.family());
        let mut end = 0;
        let next_range = |family: &[Card]| {
            end += family.len();
            end - family.len()..end
        };
        families.take(MAX_LARGE_CARDS).map(next_range).collect()
    }

    /// Returns the indices of the small cards.
    pub(super) fn small(&self) -> Range<usize> {
        self.large().last().map_or(0, |last| last.end)..self.0.len()
    }

    pub(super) fn index_of(&self, kind: CardKind) -> Option<usize> {
        self.0.iter().position(|card| card.kind == kind)
    }
}

/// All that the cards are made from.
#[derive(SystemParam)]
struct CardSources<'w> {
    catalog: Res<'w, Catalog>,
    cartridges: Res<'w, Stored<Shelf>>,
    levels: Res<'w, Stored<Levels>>,
    last_played: Res<'w, Stored<LastPlayed>>,
    club: NonSend<'w, ClubConnection>,
}

impl CardSources<'_> {
    fn own_cards(&self) -> Vec<Card> {
        let game = self.catalog.find(arcade_cartridge::GAME_ID).ok();
        let cartridges = self.cartridges.get().entries().iter().filter_map(|entry| {
            let card = Card::of_cartridge(game?, entry.cartridge.breadboard()?);
            Some(Card { title: entry.title.clone(), kind: CardKind::Cartridge(entry.id), ..card })
        });
        let levels = self.levels.get().0.iter().filter_map(|level| {
            let game = self.catalog.find(&level.game).ok()?;
            let blurb = format!("A level of yours for {}.", game.title);
            Some(Card::named(game, CardKind::Level(level.id), &level.title, "Your level", &blurb))
        });
        cartridges.chain(levels).collect()
    }

    fn list(&self, is_kiosk: bool) -> Vec<Card> {
        let mut cards: Vec<_> = self.catalog.games().iter().copied().map(Card::of_game).collect();
        let own = self.own_cards();
        // At a kiosk, whoever played last has usually gone.
        if !is_kiosk {
            let last = self.last_played.get();
            let played = cards.iter().chain(&own).find(|card| last.is_of(card.kind)).cloned();
            cards.extend(played.map(|card| {
                let place = last.course_title().unwrap_or(&card.title);
                let blurb = format!("Go on with {place}, which you played last.");
                Card {
                    title: "Go on".into(),
                    byline: place.into(),
                    blurb,
                    kind: CardKind::GoOn,
                    ..card
                }
            }));
            cards.extend(self.catalog.find(arcade_cartridge::GAME_ID).map(|game| {
                let blurb =
                    "Write a game for any of five consoles. It gets a card here, and a link.";
                Card::named(game, CardKind::MakeAGame, "Make a game", "In Python", blurb)
            }));
        }
        cards.extend(own);
        cards.extend(self.club.shelf().iter().filter_map(|item| {
            Some(Card::of_club_item(self.catalog.find(&item.game).ok()?, item))
        }));
        cards
    }
}

/// Lists the cards again whenever their sources have changed, and keeps the same card chosen.
fn list_cards(
    sources: CardSources,
    navigation: Navigation,
    mut cards: ResMut<Cards>,
    mut chosen: ResMut<ChosenCard>,
    mut listed_revisions: Local<Option<[u64; 3]>>,
    mut listed_items: Local<Vec<ShelfItem>>,
) {
    let revisions =
        [sources.cartridges.revision(), sources.levels.revision(), sources.last_played.revision()];
    let before = listed_revisions.replace(revisions);
    if before == Some(revisions) && *listed_items == sources.club.shelf() {
        return;
    }
    *listed_items = sources.club.shelf().into();
    let wanted = match before {
        None => (!navigation.is_in_game()).then_some(CardKind::GoOn),
        Some(_) => cards.0.get(chosen.0).map(|card| card.kind),
    };
    cards.0 = sources.list(navigation.is_kiosk());
    let index = wanted.and_then(|kind| cards.index_of(kind)).unwrap_or(chosen.0);
    chosen.0 = index.min(cards.0.len().saturating_sub(1));
}

/// Chooses the card of the cartridge that is being played, so that leaving it leads there.
fn choose_last_cartridge(
    navigation: Navigation,
    state: Res<CartridgeState>,
    cards: Res<Cards>,
    machine: Single<&Machine, With<RunningGame>>,
    mut chosen: ResMut<ChosenCard>,
) {
    let is_cartridge = machine.setup().game().id == arcade_cartridge::GAME_ID;
    let playing =
        state.playing.filter(|_| is_cartridge && navigation.screen() == Screen::LocalGame);
    if let Some(index) = playing.and_then(|id| cards.index_of(CardKind::Cartridge(id))) {
        chosen.0 = index;
    }
}
