class_name Runner
extends TraceurCharacter
## A player's character. The server decides, its player predicts, and the others see a puppet.

## The server plays at most this many of a player's ticks in one of its own.
const CATCH_UP: int = 2
## The most ticks that the server keeps waiting, and that a player goes on for with no answer.
const MOST_WAITING: int = 60

## The peer who plays it.
var peer: int = 1
## How many of its ticks the server has answered, and how many of those it saw otherwise.
var confirmed: int = 0
var corrections: int = 0

## On the server, the inputs that wait. On its player's machine, those that have no answer yet.
var _inputs: Array[PackedByteArray] = []
## The state that each of those led to here.
var _predicted: Array[PackedByteArray] = []


func _ready() -> void:
	var is_ticked: bool = multiplayer.is_server() or peer == multiplayer.get_unique_id()
	tick_mode = TICK_BY_HAND if is_ticked else TICK_PUPPET


func _physics_process(delta: float) -> void:
	if multiplayer.is_server():
		if peer == 1:
			_inputs.append(take_input())
		for tick: int in mini(_inputs.size(), CATCH_UP):
			var input: PackedByteArray = _inputs.pop_front()
			simulate(delta, input)
			_take_state.rpc(save_state())
	elif tick_mode == TICK_BY_HAND and _inputs.size() < MOST_WAITING:
		var input: PackedByteArray = take_input()
		_take_input.rpc_id(1, input)
		simulate(delta, input)
		_inputs.append(input)
		_predicted.append(save_state())


@rpc("any_peer", "reliable")
func _take_input(input: PackedByteArray) -> void:
	if multiplayer.get_remote_sender_id() == peer and _inputs.size() < MOST_WAITING:
		_inputs.append(input)


## One comes for each input, in order.
@rpc("authority", "reliable")
func _take_state(state: PackedByteArray) -> void:
	if tick_mode == TICK_PUPPET:
		synced_state = state
		return
	confirmed += 1
	_inputs.pop_front()
	if _predicted.pop_front() != state:
		corrections += 1
		load_state(state)
		for tick: int in _inputs.size():
			resimulate(1.0 / Engine.physics_ticks_per_second, _inputs[tick])
			_predicted[tick] = save_state()
