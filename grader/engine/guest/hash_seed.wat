;; Sets PYTHONHASHSEED=0 before Python starts, so that every build orders a set alike.
;; The builder has no option for it, but it links any native module, and runs its start-up code.
(module
  (@dylink.0 (mem-info (memory 17 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $text i32))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  (data (global.get $text) "PYTHONHASHSEED\00" "0\00")
  (func (export "_initialize")
    (drop (call $setenv (global.get $text) (i32.add (global.get $text) (i32.const 15)) (i32.const 1)))))
