"""The live view.

`engine` runs a simulation and makes frames. A model's `view` says which `panels` show them, using `drawing`.
`screens` put panels and `widgets` together and give the keys their meaning, with `editing` for what is typed.
`app` hosts any screen and knows none. `tours`, `versus`, `play` and `record` build on all of these.
"""
