@tool
@icon("icons/party.svg")
class_name PardnerParty
extends "connection.gd"
## Runs the trees of the PardnerCompanion nodes in the scene, and learns from the player.
##
## It runs until it is freed, so as an autoload it outlives scenes.
##
## Positions are Godot's own, and global. A node stands for an entity, which jobs can follow.

const Checks := preload("checks.gd")
const Codec := preload("codec.gd")
const Companion := preload("companion.gd")
const Probe := preload("probe.gd")
const Roster := preload("roster.gd")
## A checkpoint is taken this often; sooner if the player has done something, and later if it is large.
## It goes by the game's time, so that what a crash loses does not depend on the machine's speed.
const _CHECKPOINT_SECONDS := 5.0
const _CHECKPOINT_LETTERS_A_SECOND := 200_000.0
## What the player did while a server hung, which the next one is told.
const _WORTH_KEEPING := ["saw", "events", "orders", "teach", "never", "lift", "independence"]

signal requests_changed
signal opinions_changed
signal corrections_changed

@export_group("")
@export_file("*.yaml") var game_file := ""
@export_file("*.yaml") var tree_file := ""
## A translation of what the companions say, made from `pardner lines`.
@export_file("*.po") var language_file := ""
## The player's Node2D or Node3D.
@export var player: Node
## Where what is learned is kept between runs. If empty, it is not.
@export var profile := ""
## A file to record the run in, such as "user://last.trace".
@export var trace := ""
@export var random_seed := 0

@export_group("Map")
## The map of a 2D game.
@export var bounds := Rect2(0, 0, 1152, 648)
## The map of a 3D game. If it has a volume, [member bounds] is not used.
@export var bounds_3d := AABB()
## A tree's distance of 1, in Godot's units: about a tile or a step, so perhaps 32 in 2D.
@export var unit := 1.0
## Where a tree's place (0, 0) is. For tiles, the middle of the first.
@export var origin := Vector3.ZERO

## func(actor: Node) -> Dictionary: the facts as the player or a companion sees them. `me.place` is
## added. A value that is a Callable is called only when it is needed. With no [member player],
## [method saw] calls it with null.
var facts := func(_actor: Node) -> Dictionary: return {}
## func(a, b) -> bool, for a game with `sight`.
var sees: Callable
## func(actor: Node, a, b) -> a length or null, for a game with `walking`.
var walk: Callable
## func(at) -> Dictionary or null, for tiles that [method set_tile] has not given.
var tile: Callable
## func() -> Dictionary: what the viewer shows besides the player and the companions.
var scene: Callable
## What a tree reads as `level.NAME`: positions, or arrays of them. Set it before the start.
var level := {}
## The map's name, so that a place that the player bars is not barred on other maps.
var level_name := ""

## What the player can order: each has a name, key, label and needs_place.
var orders := []
## What waits for [method answer]: each has a request, companion, action, position and seconds.
var requests := []
## Each has a name, about, value and poles.
var opinions := []
## What companions have been told not to do: each has an id, companion, action, position and how.
var corrections := []
## The actions that the player has said Never to.
var banned := []

var _codec := Codec.new()
var _roster := Roster.new(_codec)
var _report := {}
var _places := {}
var _tiles := {}
var _changed_tiles := {}
var _loads := 0
## The latest save, from which a restarted server goes on.
var _checkpoint := ""
var _checkpoint_age := 0.0
var _has_news := false
var _is_recovering := false


func _init() -> void:
	super()
	stopped.connect(func(_reason: String) -> void: _report = {})
	_roster.job_ended.connect(func(report: Dictionary) -> void: _add("ended", report))


func _get_configuration_warnings() -> PackedStringArray:
	return Checks.of_party(self)


## The player is starting an action. Call it once, before the action changes anything; or, if you
## learn of it only later, say how many seconds [param ago] it began.
func saw(action: String, at: Variant = null, ago := 0.0) -> void:
	var seen := {action = action, at = _space().to_place(at)}
	seen.merge({ago = ago} if ago else {facts = _facts_of(player, null)})
	if at is Node and entity(at):
		seen.target = entity(at).id
	_add("saw", seen)


func event(event_name: String, fields := {}) -> void:
	_add("events", {name = event_name, fields = _space().encode(fields)})


## Gives an order to one companion, or to all. An empty name calls theirs off.
func order(order_name: String, at: Variant = null, to: Companion = null) -> void:
	var given := {name = null, at = _space().to_place(at), to = null}
	if order_name:
		given.name = order_name
	if to:
		given.to = to.companion_name
	_add("orders", given)


## Answers one of the [member requests] with "yes", "not_now" or "never".
func answer(request: Dictionary, reply: String) -> void:
	_add("answers", {request = request.request, answer = reply})


func teach(opinion: String, pole: String) -> void:
	_add("teach", {opinion = opinion, pole = pole})


## "Not like that": the companion stops what it planned, and does not plan it there again.
func correct(companion: Companion) -> void:
	_add("correct", companion.companion_name)


## Takes back one of the [member corrections].
func forget_correction(correction: Dictionary) -> void:
	_add("forget_corrections", correction.id)


## Bans an action until [method lift].
func never(action: String) -> void:
	_add("never", action)


## Ends a ban that "never" put on an action.
func lift(action: String) -> void:
	_add("lift", action)


## Sets the trees' variable `independence`: 0 is only the player's way, and 1 what they think best.
func set_independence(value: float) -> void:
	_report.independence = value
	_has_news = true


## Where an action is legal, best first: positions or nodes, or func(actor: Node) -> Array, which is
## called when a tree needs them. Until this is called, anywhere will do.
func set_places(action: String, places: Variant) -> void:
	_places[action] = places if places is Callable else _space().encode(places)


## Changes the facts of the tile at a position.
func set_tile(at: Variant, changes: Dictionary) -> void:
	var place: Array = _space().to_place(at).map(roundi)
	_tiles[place] = _tiles.get(place, {}).merged(_codec.encode(changes), true)
	_changed_tiles[place] = true


## Forgets all that [method set_tile] and [method set_places] have given, as for a new scene.
func clear_map() -> void:
	for action: String in _places:
		_places[action] = "anywhere"
	_changed_tiles.merge(_tiles)
	_tiles = {}


## A node with more facts than its place, for [member facts] or an event. Its id is the path that
## it first had, or its metadata "pardner_id".
func entity(node: Variant, more := {}) -> Variant:
	return _codec.entity(node, more)


## For the "sprites" of [member scene]. [param more] may have a health, angle, state and label.
func sprite(id: Variant, kind: String, at: Variant, more := {}) -> Variant:
	var place: Variant = _space().to_place(at)
	return {id = str(id), kind = kind, x = place[0], y = place[1]}.merged(more) if place else null


## Await it for text to keep in the game's save; empty if the server is not running.
func save() -> String:
	if not await _is_up():
		return ""
	return (await _send(_message("save")).answered).get("data", "")


## Call it once the game itself has loaded. Await it to hear whether the text was a good save.
func restore(data: String) -> bool:
	if not await _is_up():
		return false
	_report = {}
	var message := _message("load").merged({data = data})
	_loads += 1
	_roster.drop_jobs()
	var reply: Dictionary = await _send(message).answered
	if reply.get("restored"):
		_checkpoint = data
	return reply.get("restored", false)


func _space() -> Codec:
	_codec.unit = unit
	_codec.origin = origin
	_codec.is_3d = bounds_3d.has_volume()
	return _codec


func _add(part: String, item: Variant) -> void:
	if _link or not _has_tried:
		_has_news = _has_news or part not in ["ended", "found"]
		_report.get_or_add(part, []).append(item)


func _facts_of(actor: Variant, prefix: Variant) -> Dictionary:
	var seen: Dictionary = facts.call(actor if is_instance_valid(actor) else null) if facts.is_valid() else {}
	return _codec.encode(seen.merged({me = entity(actor, seen.get("me", {}))}, true), prefix)


func _launch(is_restart: bool) -> void:
	var file := ProjectSettings.globalize_path(trace)
	if not is_restart:
		_checkpoint = ""
	elif FileAccess.file_exists(file):
		DirAccess.rename_absolute(file, file.get_basename() + ".before." + file.get_extension())
	super(is_restart)


func _resume() -> void:
	if _checkpoint:
		var news := _report
		_report = {}
		_loads += 1
		_is_recovering = true
		_send(_message("load").merged({data = _checkpoint}))
		_report = news


func _hello() -> Dictionary:
	var box: Variant = bounds_3d if _space().is_3d else bounds
	var hello := {
		kind = "hello",
		protocol = 1,
		game = Launch.path_for(game_file),
		tree = Launch.path_for(tree_file),
		bounds = _codec.encode([box.position, box.end]),
		seed = random_seed,
		trace = ProjectSettings.globalize_path(trace) if _is_traced else "",
		profile = profile,
		reload = OS.is_debug_build(),
		level = level_name,
		places = {},
		routes = {},
	}
	for key: String in level:
		hello["routes" if typeof(level[key]) >= TYPE_ARRAY else "places"][key] = _codec.encode(level[key])
	if language_file:
		hello.language = Launch.path_for(language_file)
	if Launch.is_packed():
		hello.files = Launch.texts()
	_codec.forget_all()
	_changed_tiles = _tiles.duplicate()
	return hello


func _tick() -> Dictionary:
	_roster.fail_aimless()
	var message := _message("tick")
	if trace:
		message.scene = _scene()
	_checkpoint_age += _tick_seconds
	var wait := _checkpoint.length() / _CHECKPOINT_LETTERS_A_SECOND + (0.0 if _has_news else _CHECKPOINT_SECONDS)
	if _checkpoint_age >= wait:
		message.checkpoint = true
		_checkpoint_age = 0.0
		_has_news = false
	if Probe.is_due(self):
		message.inspect = true
	return message


func _message(kind: String) -> Dictionary:
	var present := get_tree().get_nodes_in_group(Companion.GROUP)
	var message := _roster.update(present.filter(_is_in_play))
	for joining: Dictionary in message.join:
		_codec.forget("companion " + joining.name)
	message.companions = {}
	for each: Companion in _roster.companions():
		var seen := _facts_of(each.get_parent(), "")
		message.companions[each.companion_name] = {facts = _codec.changes("companion " + each.companion_name, seen)}
	if is_instance_valid(player):
		message.player = _codec.changes("player", _facts_of(player, ""))
	var places := {}
	for action: String in _places:
		places[action] = "ask" if _places[action] is Callable else _places[action]
	message.places = _codec.changes("places", places)
	message.tiles = _changed_tiles.keys().map(func(at: Array) -> Dictionary: return {at = at, facts = _tiles.get(at)})
	message.merge({kind = kind, gone = _codec.gone()})
	message.merge(_report)
	_report = {}
	_changed_tiles = {}
	return message


## In a pause all count, so that a save holds them.
func _is_in_play(companion: Companion) -> bool:
	return companion.party in [null, self] and (companion.can_process() or not can_process())


func _scene() -> Dictionary:
	var parts: Dictionary = _codec.encode(scene) if scene.is_valid() else {}
	var sprites: Array = parts.get_or_add("sprites", [])
	sprites.append(sprite("player", "player", player, {label = "You"}))
	for each: Companion in _roster.companions():
		var label := each.companion_name
		sprites.append(sprite("companion " + label, "companion", each.get_parent(), {label = label}))
	parts.sprites = sprites.filter(func(each: Variant) -> bool: return each != null)
	return parts


func _hear(reply: Dictionary) -> void:
	if reply.kind == "closed":
		_roster.disband()
		for part: String in _report.keys():
			if part not in _WORTH_KEEPING:
				_report.erase(part)
		_loads = 0
		_is_recovering = false
		reply = {requests = [], corrections = [], banned = []}
	elif reply.kind == "loaded":
		_loads -= 1
	# A job in a checkpoint may have been finished since.
	_roster.hear(reply, _loads > 0 or _is_recovering)
	_is_recovering = _is_recovering and reply.kind != "loaded"
	if _loads == 0:
		_checkpoint = reply.get("checkpoint", _checkpoint)
	if reply.has("minds"):
		Probe.show(self, reply.minds)
	if reply.has("needs"):
		orders = reply.needs.orders
		_codec.unread = {}
		for fact: String in reply.needs.unread:
			_codec.unread[fact] = true
	for question: Dictionary in reply.get("questions", []):
		_add("found", {question = question.question, value = _codec.encode(_answer_to(question))})
	if reply.has("requests"):
		requests = reply.requests.map(_with_position)
		requests_changed.emit()
	if reply.has("corrections"):
		corrections = reply.corrections.map(_with_position)
		corrections_changed.emit()
	banned = reply.get("banned", banned)
	if reply.has("opinions"):
		opinions = reply.opinions
		opinions_changed.emit()


func _with_position(part: Dictionary) -> Dictionary:
	return part.merged({position = _codec.to_position(part.place)})


func _answer_to(question: Dictionary) -> Variant:
	var at: Variant = _codec.to_position(question.get("at"))
	var to: Variant = _codec.to_position(question.get("to"))
	var asker := _roster.called(question.get("companion"))
	match question.about:
		"tile" when tile.is_valid():
			return tile.call(at)
		"sees" when sees.is_valid():
			return sees.call(at, to)
		"walk" when walk.is_valid() and asker != null:
			var length: Variant = walk.call(asker.get_parent(), at, to)
			return null if length == null else length / unit
		"places":
			var source: Variant = _places[question.action]
			return source.call(asker.get_parent()) if source is Callable and source.is_valid() and asker else []
	return null
