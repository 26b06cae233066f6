package main

import "syscall/js"

func main() {
	var s session
	js.Global().Set("labyrinth", js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.serve(args[0].String(), func(reply string) { args[1].Invoke(reply) })
		return nil
	}))
	select {}
}
