from metricsgui.cli import main

raise SystemExit(main())
