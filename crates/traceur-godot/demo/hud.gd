extends Label
## Shows the keys, what the probes say, and the last events.

const KEYS: String = """WASD move, click to look round, Space jump or vault, Shift sprint, C crouch
E hold a rope or throw, F climb, B pick up, sit or open, Z grapple, Q spin, X drop
1 dash, V view, R restart, K save, L load"""
const EVENTS_SHOWN: int = 3

@export var player: TraceurCharacter

var _events: Array[String] = []


func _ready() -> void:
	player.traversed.connect(_on_traversed)
	player.landed.connect(_on_landed)
	player.refused.connect(_on_refused)


func _process(_delta: float) -> void:
	var pace: String = "%s, %.1f m/s" % [player.get_mode(), player.get_velocity().length()]
	var verdicts: Array = [player.probe_step().text, player.probe_vault().text]
	text = "\n".join([KEYS, "", pace] + verdicts + [""] + _events)


func _on_traversed(kind: StringName, height: float) -> void:
	_note("%s, %.2f m" % [kind, height])


func _on_landed(speed: float, height: float) -> void:
	_note("landed at %.1f m/s, from %.2f m" % [speed, height])


func _on_refused(move_name: StringName, verdict: TraceurVerdict) -> void:
	_note("%s refused, %s" % [move_name, verdict.text])


func _note(event: String) -> void:
	_events.push_front(event)
	_events.resize(mini(_events.size(), EVENTS_SHOWN))
