"""How each strategy is described to players, and the words in which it gives its reasons.

The words are fixed, so they can hold no figure. Each is also used for several causes that must not be told
apart: a peace offer reads the same from a winner as from a loser.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    offers_trade: str
    offers_alliance: str
    offers_peace: str
    declines_treaty: str
    declines_peace: str
    cannot_read_terms: str
    distrusts: str
    """It refuses or ends something because of a grievance."""
    fears: str
    """It refuses or ends something because the listener is far ahead."""
    ends_treaty: str
    attacks: str
    avenges: str
    joins_ally: str
    attacks_leader: str
    sends_aid: str
    sells: str
    buys: str
    declines_deal: str


@dataclass(frozen=True)
class Personality:
    summary: str
    words: Words


PLAIN = Personality(
    "Wants to be left alone, and asks for little.",
    Words(
        offers_trade="Trade would help us both to get by.",
        offers_alliance="We would both be safer together.",
        offers_peace="Enough people have died. Let us make peace.",
        declines_treaty="We have all the ties that we want for now.",
        declines_peace="We are not ready to forgive this war.",
        cannot_read_terms="We cannot read written terms, so we sign none. Offer it without them.",
        distrusts="You have wronged us before, and we have not forgotten.",
        fears="You have grown too great for us to help you further.",
        ends_treaty="This treaty no longer suits us.",
        attacks="We need your land in order to live.",
        avenges="You wronged us, and we have come to settle it.",
        joins_ally="You attacked a friend of ours, so you must fight us too.",
        attacks_leader="If nobody stops you now, nobody ever will.",
        sends_aid="You were attacked, and this is to help you hold out.",
        sells="These goods may be of more use to you than to us.",
        buys="We would pay fairly for these goods.",
        declines_deal="That deal is not worth its price to us.",
    ),
)
BUILDER = Personality(
    "Patient and steady. It builds at home, keeps up to two allies, and attacks only with a large advantage.",
    Words(
        offers_trade="A road between our towns would pay for itself. Shall we trade?",
        offers_alliance="Two walls stand better when they meet. Let us be allies.",
        offers_peace="This war pulls down faster than either of us can build. Let us end it.",
        declines_treaty="Thank you, but we take on no more than we can keep up.",
        declines_peace="A peace laid now would not hold. Ask us again later.",
        cannot_read_terms="We cannot read written terms, so we sign none. A plain handshake will do.",
        distrusts="You have wronged us before, and we do not build twice on bad ground.",
        fears="You tower over the rest of us, and we will carry no more bricks for you.",
        ends_treaty="This treaty has served its time, and we are ending it openly.",
        attacks="Our people need room, and your land is where we shall build.",
        avenges="You wronged us, and we have been patient long enough.",
        joins_ally="You attacked a friend of ours, and we stand by our friends.",
        attacks_leader="You have grown so great that nothing we build is safe.",
        sends_aid="You were attacked. Take this, and mend your walls.",
        sells="Here are sound goods at an honest price.",
        buys="We would pay an honest price for these goods.",
        declines_deal="We have measured that deal twice, and it is not worth its price to us.",
    ),
)
CONQUEROR = Personality(
    "Proud and warlike. It preys on the weak, drives a hard bargain, and allies only against a common enemy.",
    Words(
        offers_trade="Your merchants may enter. Even an army needs a market.",
        offers_alliance="We have the same enemy. March with us.",
        offers_peace="Honour is satisfied. We offer you peace.",
        declines_treaty="We do not tie our hands without need.",
        declines_peace="No. This war ends when we say so.",
        cannot_read_terms="We cannot read written terms, and we sign none. Ask plainly or not at all.",
        distrusts="You crossed us once. You will have nothing from us.",
        fears="You have grown too great, and we bow to nobody.",
        ends_treaty="We are finished with this treaty.",
        attacks="Land belongs to those who can hold it. Hold yours, if you can.",
        avenges="You crossed us. Now you will pay for it.",
        joins_ally="You struck a friend of ours. That was a mistake.",
        attacks_leader="You think yourself the master of this world. We disagree.",
        sends_aid="You were attacked. Buy guns with this.",
        sells="These goods are for sale, and the price is not open to argument.",
        buys="We want these goods, and this time we are offering to pay.",
        declines_deal="That price is an insult.",
    ),
)
SCIENTIST = Personality(
    "Cool and curious. It spends on research, takes risks in the laboratory, and keeps up to two allies.",
    Words(
        offers_trade="Every study finds that trade leaves both sides better off.",
        offers_alliance="Two nations are less likely to be attacked than one. We propose an alliance.",
        offers_peace="This war has nothing more to teach either of us. We propose peace.",
        declines_treaty="We have examined your proposal, and the gain does not justify the commitment.",
        declines_peace="We find that peace would be premature.",
        cannot_read_terms="We cannot read written terms, and so cannot sign them. Please resubmit without.",
        distrusts="You have wronged us before. We do not repeat failed experiments.",
        fears="By our estimate you are far ahead of everyone, and we decline to widen the gap.",
        ends_treaty="On review, this treaty no longer serves its purpose.",
        attacks="We have concluded, with regret, that your land would be better run by us.",
        avenges="You wronged us. Every action has its reaction.",
        joins_ally="You attacked a friend of ours. Our reply follows logically.",
        attacks_leader="All our projections end with you ruling everyone. We mean to prove them wrong.",
        sends_aid="You were attacked. This grant should improve your odds.",
        sells="We calculate that this sale would profit us both.",
        buys="We calculate that this purchase would profit us both.",
        declines_deal="By our arithmetic, that deal is not worth its price to us.",
    ),
)
TRADER = Personality(
    "Friendly and busy. It trades with everyone, deals on a thin margin, and keeps two allies.",
    Words(
        offers_trade="Friends! Open your markets to ours, and we shall both grow fat.",
        offers_alliance="Good customers deserve protection, and so do we. Allies?",
        offers_peace="War is dreadful for business. Shall we call it even?",
        declines_treaty="A kind offer, friends, but there is no profit in it just now.",
        declines_peace="Not yet, friends. This account is still open.",
        cannot_read_terms="Small print, friends? We cannot read written terms, so we sign none.",
        distrusts="You have wronged us before, and your credit here is gone.",
        fears="You are close to owning the whole market, and we will not sell you the rest.",
        ends_treaty="No hard feelings, but we are closing this account.",
        attacks="It is nothing personal. Your land is simply too good a bargain.",
        avenges="You wronged us, and we always collect our debts.",
        joins_ally="You attacked a friend of ours, and we look after our customers.",
        attacks_leader="A monopoly is bad for everyone, so we are breaking yours.",
        sends_aid="You were attacked, friends. This one is on the house.",
        sells="Fine goods, friends, and at a price just for you!",
        buys="Good money for your goods, friends, paid on the spot!",
        declines_deal="We would lose money on that, friends. Try a better price.",
    ),
)
