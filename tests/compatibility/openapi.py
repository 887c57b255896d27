"""What in a new schema would break a program that was written against an old one."""

_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def breaks(old, new):
    comparison, found = _Comparison(old, new), []
    for path, operations in old["paths"].items():
        for method, before in operations.items():
            after = new["paths"].get(path, {}).get(method)
            faults = comparison.operation(before, after) if after else ["it is gone"]
            found += [f"{method.upper()} {path}: {fault}" for fault in faults]
    return found


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old["components"]["schemas"], new["components"]["schemas"]
        self.known = {}

    def operation(self, old, new):
        if old["operationId"] != new["operationId"]:
            yield "its id has changed"
        yield from self.schema(_parameters(old), _parameters(new), sent=True)
        before, after = old.get("requestBody", {}), new.get("requestBody", {})
        if after.get("required") and not before.get("required"):
            yield "it now needs a body"
        yield from self.content(before, after, sent=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                yield from self.content(answer, new["responses"][status], sent=False)
            else:
                yield f"{status} is gone"

    def content(self, old, new, sent):
        for media_type, body in old.get("content", {}).items():
            if media_type in new.get("content", {}):
                yield from self.schema(body["schema"], new["content"][media_type]["schema"], sent)
            else:
                yield f"{media_type} is gone"

    def schema(self, old, new, sent):
        """What a program sends may only be loosened. What it reads may gain fields, values and variants."""
        key = id(old), id(new), sent
        if key not in self.known:
            # A schema may contain itself. The pair is kept so that its ids are not used again.
            self.known[key] = [], old, new
            self.known[key] = list(self._choices(old, new, sent)), old, new
        return self.known[key][0]

    def _choices(self, old, new, sent):
        befores, afters = list(_variants(old, self.old)), list(_variants(new, self.new))
        for before in befores:
            alike = [after for after in afters if _kind(after) in (_kind(before), (None, None))]
            tries = [self._variant(before, after, sent) for after in alike]
            yield from min(tries, key=len, default=[f"it is no longer {_kind(before)}"])
        types = {each.get("type") for each in befores}
        if not sent and None not in types and (more := {each.get("type") for each in afters} - types):
            yield f"it may now be {more}"

    def _variant(self, old, new, sent):
        key = id(old), id(new), sent, "variant"
        if key not in self.known:
            self.known[key] = [], old, new
            faults = [*self._parts(old, new, sent), *_narrowings(old, new, sent)]
            self.known[key] = faults, old, new
        return self.known[key][0]

    def _parts(self, old, new, sent):
        for name, before in old.get("properties", {}).items():
            after = new.get("properties", {}).get(name)
            faults = ["it is gone"] if after is None else self.schema(before, after, sent)
            yield from (f"{name}: {fault}" for fault in faults)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict) and isinstance(new.get(part), dict):
                yield from self.schema(old[part], new[part], sent)
        for before, after in zip(old.get("prefixItems", ()), new.get("prefixItems", ()), strict=False):
            yield from self.schema(before, after, sent)


def _narrowings(old, new, sent):
    before, after = set(old.get("required", ())), set(new.get("required", ()))
    for name in sorted(after - before if sent else before - after):
        yield f"{name} {'is now required' if sent else 'may now be missing'}"
    if "enum" in new and (sent or "enum" in old) and not set(old.get("enum", [...])) <= set(new["enum"]):
        yield "it has lost a value"
    for bound in (*_LOWER, *_UPPER, "pattern") if sent else ():
        if bound in new and new[bound] != old.get(bound):
            looser = bound in old and bound != "pattern" and (new[bound] < old[bound]) == (bound in _LOWER)
            if not looser:
                yield f"its {bound} is stricter"


def _variants(schema, components):
    if "$ref" in schema:
        yield from _variants(components[schema["$ref"].rpartition("/")[2]], components)
    elif choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        for choice in choices:
            yield from _variants(choice, components)
    elif isinstance(schema.get("type"), list):
        yield from (schema | {"type": each} for each in schema["type"])
    else:
        yield schema


def _kind(schema):
    """Its JSON type, and the tag by which a union tells it from the others."""
    tags = (each["const"] for each in (schema, *schema.get("properties", {}).values()) if "const" in each)
    return schema.get("type"), next(tags, None)


def _parameters(operation):
    listed = operation.get("parameters", ())
    return {
        "properties": {each["name"]: each["schema"] for each in listed},
        "required": [each["name"] for each in listed if each.get("required")],
    }
