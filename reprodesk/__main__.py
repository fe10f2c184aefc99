from reprodesk.cli import main

raise SystemExit(main())
