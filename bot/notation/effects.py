"""The names of the effects that bring rules with them."""

from bot.notation.cursor import Lexicon
from bot.rules.effects import Known

OTHER_NAMES = {
    Known.FLAT_FOOTED: ("措手不及",),
    Known.PRONE: ("倒地",),
    Known.SURPRISED: ("被突袭", "被突襲"),
    Known.UNDERWATER: ("水下",),
    Known.UNCONSCIOUS: ("昏迷",),
    Known.CLIMBING: ("攀爬", "攀爬中"),
    Known.OFF_BALANCE: ("失衡", "失去平衡"),
    Known.FLOUNDERING: ("水中挣扎", "水中掙扎"),
    Known.SUNK: ("下沉", "沉没", "沉沒"),
    Known.PARRYING: ("格挡", "格擋"),
    Known.DEFENDING: ("全力防御", "全力防禦"),
    Known.BOUND: ("捆绑", "捆綁", "被捆绑", "被捆綁"),
}
KNOWN_EFFECTS = Lexicon(
    (spelling, effect.value) for effect in Known for spelling in (effect.value, *OTHER_NAMES[effect])
)
