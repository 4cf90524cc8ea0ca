"""The sentences and contexts that some documents are to have, from what a command brings and what they hold.

`load corpus` and each lexicon's `--store` share these nodes. A command replaces just its own part of them: the mark
that a context was loaded, or one lexicon's tag. A context goes when nobody has a part in it any more.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from graphwsd.store.anchors import digest, free_key, numbered, start_of
from graphwsd.store.contents import Document, StoredContext, StoredSentence, Use
from graphwsd.store.keys import sense_key
from graphwsd.store.sync import Link, Node

_NO_SENTENCE = StoredSentence()


class Context(NamedTuple):
    key: str
    properties: dict[str, Any]
    tags: dict[str, float | None]
    loaded: bool
    use: Use | None = None
    """None if this command only leaves it in place."""


class PlacedSentence(NamedTuple):
    document: str
    key: str
    properties: dict[str, Any]
    contexts: list[Context]


@dataclass
class CorpusLayout:
    corpus: str
    loading: bool
    lexicon: str | None
    """Whose tags are being stored."""
    documents: dict[str, Document]
    """Those that the command brings, by key."""
    held: dict[str, dict[str, StoredSentence]]
    """What the graph holds of them, and of the documents that they supersede."""
    edited: Collection[str]
    """The documents whose text has changed or gone since they were tagged."""
    words: Collection[str] = ()
    """If any are given, a document keeps tags on just these lemmas and on those that had some before."""

    def nodes(self) -> Iterator[Node]:
        document = ""
        for sentence in self.sentences():
            if sentence.document != document and (document := sentence.document) not in self.documents:
                yield Node("Document", document, {})
            yield Node("Sentence", sentence.key, sentence.properties)
            yield from (Node("Context", context.key, context.properties) for context in sentence.contexts)
        yield from (Node("Document", key, {}) for key in self.documents)

    def links(self) -> Iterator[Link]:
        for document, sentence, _, contexts in self.sentences():
            yield Link(document, "HAS", sentence)
            for context in contexts:
                yield Link(sentence, "HAS", context.key)
                for sense, probability in context.tags.items():
                    yield Link(context.key, "MEANS", sense, {} if probability is None else {"probability": probability})

    def sentences(self) -> Iterator[PlacedSentence]:
        for document, held in self.held.items():
            words, unread = self._words(held), dict.fromkeys(held)
            for position, (key, text, uses) in enumerate(self.reading(document)):
                unread.pop(key, None)
                old = held.get(key, _NO_SENTENCE)
                contexts = self._contexts(key, old, [use for use in uses if use.lemma in words] if words else uses)
                if contexts or old.exists or not words:
                    place = {} if self.loading else {"position": position}
                    yield PlacedSentence(document, key, {"corpus": self.corpus, "text": text, **place}, contexts)
            for key in unread:
                if held[key].exists and (sentence := self._unread(document, key, held[key])):
                    yield sentence

    def reading(self, document: str) -> Iterator[tuple[str, str, Sequence[Use]]]:
        """The key, text and uses of each sentence that the command brings."""
        repeats: Counter[str] = Counter()
        for text, uses in self.documents[document].sentences() if document in self.documents else ():
            repeats[anchor := digest(text)] += 1
            yield numbered(document + anchor, repeats[anchor]), text, uses

    def _words(self, held: dict[str, StoredSentence]) -> set[str]:
        contexts = (context for sentence in held.values() for context in sentence.contexts.values())
        earlier = (old.lemma for old in contexts if old.tags != old.tags_beside(self.lexicon))
        return {*self.words, *earlier} if self.words else set()

    def _contexts(self, key: str, old: StoredSentence, uses: Sequence[Use]) -> list[Context]:
        """Of a sentence that the command brings."""
        remaining = {name: self._remainder(context, old) for name, context in old.contexts.items()}
        at_start = defaultdict(list)
        for name in old.contexts:
            at_start[start_of(name)].append(name)
        placed = []
        for use in uses:
            rivals = at_start.get(use.start, ())
            if not self.loading and any(old.contexts[name].is_settled(self.lexicon) for name in rivals):
                continue
            same_word = [name for name in rivals if old.contexts[name].lemma == use.lemma]
            unclaimed = [name for name in rivals if remaining[name] is None]
            name = next(iter(same_word + unclaimed), None) or free_key(f"{key}/{use.start}", rivals)
            placed.append(self._placed(name, use, remaining.pop(name, None)))
        contexts = placed + [self._kept(name, context, old) for name, context in remaining.items() if context]
        # Instances can be renumbered, so even a context that is otherwise left as it is takes its new id.
        ids = {use.start: use.id for use in uses if use.id}
        for context in contexts if ids else ():
            if not context.loaded and start_of(context.key) in ids:
                context.properties["id"] = ids[start_of(context.key)]
        return contexts

    def _remainder(self, context: StoredContext, sentence: StoredSentence) -> StoredContext | None:
        """What is left of a context without this command's part."""
        if self.loading:
            is_tagged = sentence.tagged and (context.tags or context.settled)
            return replace(context, loaded=False) if is_tagged else None
        tags = context.tags if context.is_settled(self.lexicon) else context.tags_beside(self.lexicon)
        return replace(context, tags=tags) if tags or context.settled or context.loaded else None

    def _placed(self, key: str, use: Use, others: StoredContext | None) -> Context:
        """A shared context is described by `load corpus`, or else by the lexicon that came first."""
        start, stop, name, lemma, pos, sense, probability, row = use
        properties = {"corpus": self.corpus, "id": name, "lemma": lemma, "pos": pos, "start": start, "stop": stop}
        tags = others.tags if others else {}
        if self.loading:
            return Context(key, properties | {"row": row, "graphwsd_loaded": True}, tags, True, use)
        tags = tags | {sense_key(str(self.lexicon), str(sense)): probability}
        return Context(key, {} if others else properties, tags, bool(others and others.loaded), use)

    def _kept(self, key: str, context: StoredContext, sentence: StoredSentence) -> Context:
        released = sentence.contexts[key].loaded and not context.loaded
        return Context(key, {"row": None, "graphwsd_loaded": None} if released else {}, context.tags, context.loaded)

    def _unread(self, document: str, key: str, old: StoredSentence) -> PlacedSentence | None:
        """A sentence that the command does not bring stays for others' sake, since they may cut the text elsewhere."""
        if self.loading:
            contexts = self._contexts(key, old, ())
            return PlacedSentence(document, key, {}, contexts) if old.tagged else None
        contexts = []
        for name, context in old.contexts.items():
            tags = {} if document in self.edited else context.tags_beside(self.lexicon)
            if tags or context.loaded:
                contexts.append(Context(name, {}, tags, context.loaded))
        untagged = old.tagged and not any(context.tags for context in contexts)
        return PlacedSentence(document, key, {"position": None} if untagged else {}, contexts) if contexts else None
