"""A deck that is shuffled and dealt with no dealer to trust. It knows nothing of Durak.

Each card is a public point P on an elliptic curve, and each seat has a secret key k, whose public
half is K = k·G. Multiplying a point by k puts a layer of encryption on it, and multiplying by k⁻¹
takes that off. Multiplication commutes, so the layers come off in any order.

Each seat in turn shuffles the deck and puts its layer on every card. To draw a card, all the other
seats take their layers off. That leaves k·P, called a slot, which only the drawer can read. To play
the card, the drawer names it and proves that one of its slots holds it.

Every step comes with a proof that anyone can check, and that shows no key or card:

    shuffle    the new deck is the old one in another order, under the seat's key
    same_key   these points were all multiplied by one key; `layers` has its uses
    holding    one of the seat's slots is this card

`restock` uses them to go on without a seat that has left. A proof is bound to a `context`, which
names its place in the log and its author, so that it can't be used again elsewhere. A check that
fails raises BadProof. protocol/deck.md specifies the bytes.
"""
