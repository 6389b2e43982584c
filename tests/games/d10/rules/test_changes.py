"""What wounds, rests, turns and exertions do to a character."""

import pytest
from msgspec.structs import replace

from bot.games.d10.rules.combat import exertions, harm
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.conditions.changes import StopDying
from bot.games.d10.rules.declaration import Bonus
from bot.games.d10.rules.renewals import ActOn, SpendRerolls, rerolls_left
from bot.games.d10.rules.scenes.assistance import DropHelp, ForgetUser
from bot.games.d10.rules.wounds import Wounds
from bot.model.changes import AddEffect, Change, TakeRest
from bot.model.character import Counter, State
from bot.model.effects import Effect, Moment
from bot.model.sources import ADD, Grant
from bot.model.spans import Span
from tests.games.d10.rules.sheets import fight_of, sheet
from tests.support.refusals import refusal

MEI = "health 4, STA 2, RES 2, COM 1"
OUT = Wounds(lethal=4)
DYING = Wounds(0, 3, 1)
DEAD = Wounds(aggravated=4)
HOUR = 60
BUSY = CombatState(
    guard_negates=1, guard_willpower=True, aimed_at="orc", feinted="orc", feint_turns=2, locked_at="orc",
    lock_margin=2, overreach=2, all_out=True, stable=True, stays_up=True, turn_paid=True,
)  # fmt: skip


@pytest.mark.parametrize(
    ("stats", "wounds", "temporary"),
    [
        ("", Wounds(1, 2, 3), None),
        ("temp-health 4", Wounds(1, 1, 0), None),
        ("temp-health 6", Wounds(), None),
        ("temp-health 7", Wounds(), 1),
        ("undead", Wounds(1, 5, 0), None),
        ("spirit", Wounds(0, 6, 0), None),
        ("construct", Wounds(0, 6, 0), None),
    ],
)
def test_what_a_hit_leaves_on_each_kind_of_track(stats, wounds, temporary):
    hurt = harm.Wound("mei", Wounds(1, 2, 3)).apply(sheet(f"health 9, {stats}"))
    assert (hurt.wounds, hurt.ratings.get("temp-health")) == (wounds, temporary)


def test_a_hit_deepens_older_wounds_only_if_it_gets_through():
    wound = harm.Wound("mei", Wounds(aggravated=1), deepens=1)
    assert wound.apply(sheet(MEI, wounds=Wounds(1))).wounds == Wounds(0, 1, 1)
    assert wound.apply(sheet(f"{MEI}, temp-health 1", wounds=Wounds(1))).wounds == Wounds(1)


def test_a_track_that_is_over_full_takes_damage_as_a_full_one():
    assert Wounds(bashing=5).plus(Wounds(lethal=1), 4) == Wounds(4, 1, 0)


def test_damage_ends_all_that_held_until_the_next_damage():
    who = sheet(MEI, "asleep", combat=BUSY, roused=True, minutes_mending=9, minutes_recovering_will=9)
    assert who.wounded(Wounds()) == who
    assert who.wounded(Wounds(1)) == sheet(
        MEI, wounds=Wounds(1), combat=replace(BUSY, stable=False, stays_up=False)
    )


@pytest.mark.parametrize(("owner", "asked"), [("ann", "STA"), ("", "health")])
def test_a_player_is_asked_for_stamina_and_a_gm_for_health(owner, asked):
    assert refusal(sheet(owner=owner).wounded, Wounds(1)) == [asked]


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("lethal", Wounds(0, 2, 1), Wounds(1, 1, 1)),
        ("aggravated", Wounds(0, 2, 1), Wounds(0, 3, 0)),
        ("aggravated", Wounds(0, 2, 0), Wounds(0, 2, 0)),
    ],
)
def test_care_eases_one_wound_a_step(kind, before, after):
    assert harm.Ease("mei", kind).apply(sheet(MEI, wounds=before)).wounds == after


@pytest.mark.parametrize(
    ("stats", "wounds", "cleared"),
    [
        ("regeneration 3", Wounds(2, 2, 1), {"bashing": 2, "lethal": 1}),
        ("regeneration 4", Wounds(0, 1, 1), {"lethal": 1}),
        ("regeneration 5", Wounds(0, 1, 2), {"lethal": 1, "aggravated": 1}),
        ("regeneration 8", Wounds(0, 0, 3), {"aggravated": 2}),
        ("regeneration 2; trait Troll = regeneration 3", Wounds(0, 9, 0), {"lethal": 5}),
        ("regeneration 2; trait Troll = regeneration 3", Wounds(0, 0, 1), {}),
        ("regeneration 1; trait Troll = regeneration 4", Wounds(0, 1, 1), {"lethal": 1, "aggravated": 1}),
        (
            "regeneration 2; trait Troll = regeneration 3; trait Hale = regeneration+1",
            DEAD,
            {"aggravated": 1},
        ),
    ],
)
def test_regeneration_runs_source_by_source(stats, wounds, cleared):
    assert harm.regenerated(sheet(f"health 20, {stats}", wounds=wounds)) == cleared


def test_the_dead_do_not_regenerate():
    assert harm.Regenerate("mei").apply(sheet(f"{MEI}, regeneration 9", wounds=DEAD)).wounds == DEAD


@pytest.mark.parametrize(
    ("wounds", "stable", "bleeding"),
    [(DYING, False, True), (DYING, True, False), (OUT, False, False), (Wounds(0, 2, 1), False, False), (DEAD, False, False)],
)  # fmt: skip
def test_who_is_dying(wounds, stable, bleeding):
    who = sheet(MEI, wounds=wounds, combat=CombatState(stable=stable))
    assert who.bleeding == StopDying("mei").premise(who) == bleeding
    assert harm.Bleed("mei").apply(who).wounds == (Wounds(0, 2, 2) if bleeding else wounds)


@pytest.mark.parametrize(
    ("who", "why"),
    [
        (sheet(MEI), "already-up"),
        (sheet(MEI, "unconscious"), "not-felled"),
        (sheet(MEI, "unconscious", wounds=OUT), "not-felled"),
        (sheet(MEI, wounds=DEAD), "not-felled"),
        (sheet(MEI, wounds=OUT, willpower_spent=3), "none-left"),
        (sheet("health 4", wounds=OUT), ["RES", "COM"]),
    ],
)
def test_who_cannot_stay_up(who, why):
    assert refusal(harm.StayUp("mei").apply, who) == why


@pytest.mark.parametrize(
    ("wounds", "current", "after_a_turn_begins"),
    [(OUT, 2, State.UP), (OUT, 1, State.UNCONSCIOUS), (DYING, 2, State.UNCONSCIOUS)],
)
def test_willpower_paid_out_of_turn_lasts_a_turn_more_unless_dying(wounds, current, after_a_turn_begins):
    stay_up = harm.StayUp("mei").resolved(fight_of("mei", "orc", current=current))
    up = stay_up.apply(sheet(MEI, wounds=wounds))
    begin = exertions.BeginTurn("mei").apply
    assert (up.state, up.willpower) == (State.UP, 2)
    assert (begin(up).state, begin(begin(up)).state) == (after_a_turn_begins, State.UNCONSCIOUS)


def test_a_turn_gives_back_defense_and_ends_what_had_no_end_of_its_own():
    lasting = (
        Effect("defending", ends=Moment(9)), Effect("airborne", rounds=2), Effect("stunned", ends=Moment(9)),
        Effect("prone"), Effect("blessed"),
    )  # fmt: skip
    begin = exertions.BeginTurn("mei").apply
    fresh = replace(BUSY, overreach=0, all_out=False, turn_paid=False)
    assert begin(sheet("", "parrying", *lasting, negated=2, combat=BUSY)) == sheet("", *lasting, combat=fresh)
    assert begin(sheet("", "defending", "stunned", "airborne", combat=CombatState(turn_paid=True))) == sheet()


def test_leaving_a_fight_keeps_only_standing_orders_and_the_state_of_the_body():
    who = sheet(
        assisted={"Kit": Bonus(1)},
        aim=2,
        negated=1,
        attacks_suffered=(2, 1),
        combat=replace(BUSY, suffocated=True),
    )
    kept = CombatState(guard_negates=1, guard_willpower=True, stable=True, suffocated=True)
    assert who.leaving_fight(2) == sheet(combat=kept)


def test_an_unhurt_copy_has_no_toll_of_any_kind():
    who = sheet(
        f"{MEI}, pain 2, attribute-damage STA 1", wounds=OUT, roused=True, willpower_spent=1, combat=BUSY
    )
    assert who.unhurt() == sheet(MEI)


@pytest.mark.parametrize(
    ("aim", "aimed_at", "target", "whole_turn", "after"),
    [
        (0, "", "orc", False, (1, "orc")),
        (1, "orc", "orc", True, (4, "orc")),
        (4, "orc", "", True, (5, "orc")),
        (2, "", "orc", False, (3, "orc")),
        (2, "imp", "orc", False, (1, "orc")),
    ],
)
def test_taking_aim(aim, aimed_at, target, whole_turn, after):
    before = sheet(aim=aim, combat=CombatState(aimed_at=aimed_at))
    aiming = exertions.TakeAim("mei", target, whole_turn).apply(before)
    assert (aiming.aim, aiming.combat.aimed_at) == after
    assert exertions.LoseAim("mei").apply(aiming) == sheet()


@pytest.mark.parametrize(
    ("aim", "skills", "counted"),
    [(0, [], 0), (2, [], 3), (2, ["Archery"], 3), (2, ["Firearms"], 2), (5, ["Archery"], 5)],
)
def test_the_aiming_specialty_adds_one_with_its_own_skill(aim, skills, counted):
    assert exertions.aim_with(sheet("Archery 1 (Aiming)", aim=aim), *skills) == counted


def test_aim_and_stances_are_premised_on_being_able_and_on_their_figure():
    stats = "health 4, DEX 2, PER 3, Blade 3, Brawl 1"
    aim = exertions.TakeAim("mei", "", False)
    defend = exertions.TakeStance("mei", Effect("defending"))
    parry = exertions.TakeStance("mei", Effect("parrying"), skills=("Blade", "Brawl"))
    for other, upset in [
        (sheet(stats, "stunned"), [aim, defend, parry]),
        (sheet(stats, "climbing"), [defend, parry]),
        (sheet(stats.replace("DEX 2", "DEX 1")), [defend]),
        (sheet(stats.replace("Blade 3", "Blade 2")), [parry]),
        (sheet(stats.replace("Brawl 1", "Brawl 2")), []),
    ]:
        assert [
            each for each in (aim, defend, parry) if each.premise(other) != each.premise(sheet(stats))
        ] == upset


def test_a_feint_closes_when_its_turns_run_out():
    age = exertions.AgeFeint("mei").apply
    feinting = exertions.Feint("mei", "orc", 2).apply(sheet())
    assert age(feinting).combat == CombatState(feinted="orc", feint_turns=1)
    assert age(age(feinting)) == age(sheet()) == sheet()


def test_what_is_given_up_adds_up_until_the_next_turn():
    spent = exertions.Overreach("mei", 1, all_out=False).apply(sheet(combat=BUSY))
    assert spent.combat == replace(BUSY, overreach=3)


@pytest.mark.parametrize(
    ("stats", "negates", "willpower", "why"),
    [
        ("DEX 5", 1, False, "no-negations"),
        ("DEX 6", 1, False, None),
        ("DEX 5", 0, False, None),
        ("DEX 5", None, True, ["RES", "COM"]),
        ("willpower 1", None, True, None),
    ],
)
def test_a_standing_order_needs_something_to_spend(stats, negates, willpower, why):
    assert refusal(exertions.SetGuard("mei", negates, willpower).apply, sheet(stats)) == why


@pytest.mark.parametrize(
    ("attacked_in", "began", "suffered", "after"),
    [
        (2, 2, (2, 1), ((2, 2), 3)),
        (2, 1, (1, 4), ((2, 1), 3)),
        (1, 1, (1, 1), ((1, 1), 3)),
        (1, 2, (2, 1), ((2, 1), 1)),
    ],
)
def test_an_attack_that_is_applied_late_wears_only_what_has_not_come_back(
    attacked_in, began, suffered, after
):
    fight = fight_of("mei")
    fight = fight.with_turn(replace(fight.turns[0], began=began))
    suffer = exertions.Suffer("mei", attacked_in, negated=2).resolved(fight)
    worn = suffer.apply(sheet(MEI, fight="table", attacks_suffered=suffered, negated=1))
    assert (worn.attacks_suffered, worn.negated, worn.willpower) == (*after, 3)


@pytest.mark.parametrize("spent", [2, 3])
def test_outside_a_fight_an_attack_costs_only_the_willpower_that_is_left(spent):
    suffer = exertions.Suffer("mei", 0, negated=2, willpower=True)
    assert suffer.apply(sheet(MEI, willpower_spent=spent)) == sheet(MEI, willpower_spent=3)


def test_passing_out_marks_only_the_want_of_air():
    who = sheet("", Effect("sunk", count=7), Effect("bound", progress=2))
    assert [each.progress for each in harm.PassOut("mei").apply(who).effects] == [7, 2]


@pytest.mark.parametrize(("temporary", "left"), [(1, None), (2, 1)])
def test_temporary_willpower_goes_first(temporary, left):
    who = sheet(f"{MEI}, temp-willpower {temporary}").spending_willpower()
    assert (who.ratings.get("temp-willpower"), who.willpower_spent) == (left, 0)


@pytest.mark.parametrize(
    ("wounds", "spent", "points", "wakes"),
    [(OUT, 1, 1, True), (OUT, 1, 5, True), (OUT, 0, 1, False), (OUT, 1, 0, False), (DYING, 1, 1, False), (Wounds(1), 1, 1, False)],
)  # fmt: skip
def test_regaining_willpower_wakes_someone_knocked_out_by_wounds(wounds, spent, points, wakes):
    who = sheet(MEI, wounds=wounds, willpower_spent=spent).regaining_willpower(points)
    assert (who.roused, who.willpower_spent) == (wakes, 0 if points else spent)


@pytest.mark.parametrize(
    ("figure", "change", "wounds", "willpower"),
    [
        ("health", -1, Wounds(1, 1, 1), 2),
        ("health", -2, Wounds(0, 1, 1), 2),
        ("willpower", 2, Wounds(1, 1, 1), 2),
        ("willpower", -1, Wounds(1, 1, 1), 2),
        ("willpower", -2, Wounds(1, 1, 1), 1),
        ("willpower", -9, Wounds(1, 1, 1), 0),
    ],
)
def test_a_maximum_that_moves_takes_only_what_no_longer_fits(figure, change, wounds, willpower):
    spell = AddEffect("mei", Effect("spell", grants=(Grant(ADD, figure, change),)))
    who = spell.made_on(sheet(MEI, wounds=Wounds(1, 1, 1), willpower_spent=1))
    assert (who.wounds, who.willpower) == (wounds, willpower)


def rest(who, *hours):
    for each in hours:
        who = TakeRest("mei", int(each * HOUR)).apply(who)
    return who


def test_the_dying_get_nothing_from_a_rest():
    who = sheet(MEI, wounds=DYING, willpower_spent=1)
    assert rest(who, 99) == who


def test_a_construct_mends_neither_wounds_nor_attributes():
    who = rest(sheet("construct, health 9, STR 3, attribute-damage STR 1", wounds=Wounds(lethal=1)), 99)
    assert (who.wounds, who.rating("STR")) == (Wounds(lethal=1), 2)


def test_hours_towards_willpower_add_up_but_are_not_saved_by_someone_who_has_it_all():
    assert rest(sheet(MEI, willpower_spent=2), 5, 3).willpower_spent == 1
    assert rest(rest(sheet(MEI), 7).spending_willpower(), 7).willpower_spent == 1


@pytest.mark.parametrize(("hours", "state"), [(0.99, State.UP), (1, State.UNCONSCIOUS)])
def test_willpower_keeps_someone_up_for_an_hour_outside_a_fight(hours, state):
    assert rest(sheet(MEI, wounds=OUT, combat=CombatState(stays_up=True)), hours).state is state
    assert rest(sheet(MEI, wounds=OUT), hours).state is State.UNCONSCIOUS


@pytest.mark.parametrize(("effect", "mana", "stamina"), [("prone", 3, 2), ("manic", 0, 1)])
def test_the_manic_refill_no_counter_and_mend_no_attribute(effect, mana, stamina):
    who = sheet(MEI, effect, attribute_damage={"STA": 1}, counters={"mana": Counter(0, 3, rests=True)})
    rested = rest(who, 24)
    assert (rested.counters["mana"].value, rested.rating("STA")) == (mana, stamina)


@pytest.mark.parametrize("span", Span)
def test_a_scene_renews_the_vice_and_rerolls_and_only_a_movie_the_rest(span):
    by_movie = {"virtue_used": True, "fate_rerolls_used": 1}
    who = sheet("STA 1, temp-health 2, temp-willpower 1", vice_used=True, rerolls_used=1, **by_movie)
    assert who.after(span) == sheet("STA 1", **({} if span is Span.ADVENTURE else by_movie))


@pytest.mark.parametrize(("moral", "other", "willpower"), [("virtue", "vice", 3), ("vice", "virtue", 1)])
def test_a_virtue_gives_back_all_willpower_and_a_vice_one_point_once(moral, other, willpower):
    act = ActOn("mei", moral).apply
    acted = act(sheet(MEI, morals={moral: "Pride"}, willpower_spent=3, **{f"{other}_used": True}))
    assert acted.willpower == willpower
    assert refusal(act, acted) == f"{moral}-used"
    assert refusal(act, sheet(MEI, morals={other: "Pride"})) == f"no-{moral}"


@pytest.mark.parametrize("of_fate", [False, True])
def test_each_manipulation_legend_gives_a_reroll_of_either_kind(of_fate):
    spend = SpendRerolls("mei", 1, of_fate).apply
    spent = spend(spend(sheet("MAN 11")))
    assert (rerolls_left(spent, of_fate=of_fate), rerolls_left(spent, of_fate=not of_fate)) == (0, 2)
    assert rerolls_left(replace(spent, ratings={"MAN": 6}), of_fate=of_fate) == 0
    assert refusal(spend, spent) == "none-left"


def test_using_help_spends_only_that_skills():
    helped = sheet(assisted={"Kit": Bonus(1, skill="Blade"), "Zed": Bonus(2, skill="Drive")})
    assert list(DropHelp("mei", "Blade").apply(helped).assisted) == ["Zed"]


@pytest.mark.parametrize(("user", "forgotten"), [("bo", True), ("b", False)])
def test_an_erased_user_leaves_no_name_aim_or_feint_behind(user, forgotten):
    combat = CombatState(aimed_at="bo/kit", feinted="bo/kit", feint_turns=1)
    who = sheet(aim=2, combat=combat, assisted={"Kit": Bonus(1), "someone 1": Bonus(2)})
    left = ForgetUser("mei", user, frozenset(["Kit"]), "someone").apply(who)
    assert left.assisted == {"someone 1": Bonus(2), "someone 2": Bonus(1)}
    assert (left.aim, left.combat) == ((0, CombatState()) if forgotten else (2, combat))


def test_healing_brings_back_someone_who_suffocated():
    drowned = harm.Suffocate("mei").apply(sheet(MEI))
    assert (drowned.state, harm.Mend("mei", {}).apply(drowned).state) == (State.DEAD, State.UP)


def test_regaining_more_willpower_leaves_the_roused_awake():
    roused = sheet(MEI, wounds=DYING, willpower_spent=1, roused=True)
    assert roused.regaining_willpower(1).roused


def test_several_erased_helpers_each_keep_their_dice():
    who = sheet(assisted={"Kit": Bonus(1), "Zed": Bonus(2)})
    left = ForgetUser("mei", "bo", frozenset(["Kit", "Zed"]), "someone").apply(who)
    assert left.assisted == {"someone 1": Bonus(1), "someone 2": Bonus(2)}


def test_a_wound_is_premised_on_the_size_of_a_reducer_and_on_what_passes_it():
    premises = [harm.Wound("mei", OUT).premise(sheet(stats)) for stats in ("dr 1", "dr 2", "dr 2/magic")]
    premises.append(
        harm.Wound("mei", OUT).premise(sheet("dr 1", Effect("ward", grants=(Grant(ADD, "dr", 2),))))
    )
    assert len(set(map(str, premises))) == 4


def test_only_what_a_roller_gives_up_is_paid_without_approval_or_secrecy():
    def kinds(base):
        return {base, *(kind for each in base.__subclasses__() for kind in kinds(each))}

    of_d10 = [kind for kind in kinds(Change) if kind.__module__.startswith("bot.games.d10")]
    assert {kind.__name__ for kind in of_d10 if kind.is_cost} == {
        "SpendWillpower", "SpendRerolls", "DropHelp", "FireRounds",
        "SpendAim", "SpendFeint", "SpendLock", "DropDefense", "Overreach",
    }  # fmt: skip


def test_a_lock_replaces_the_last_and_is_spent_whole():
    locked = exertions.LockOn("mei", "imp", 1).apply(sheet(combat=BUSY))
    assert locked.combat == replace(BUSY, locked_at="imp", lock_margin=1)
    assert exertions.SpendLock("mei").apply(locked).combat == replace(BUSY, locked_at="", lock_margin=0)
