name: dupcrawl
description: Audits a site or a build for duplicate content, and fails the job as the command does.
inputs:
  arguments:
    description: A URL or a build folder, and flags, separated by white space. Not needed with a dupcrawl.toml.
    default: ""
  out:
    description: The audit folder. Give each use in one job its own.
    default: audit
  code-scanning:
    description: "true to upload the findings, except on a pull request. The job then needs the permission security-events: write."
    default: "false"
outputs:
  exit-code:
    description: 0 passed, 1 failed, 2 no verdict.
    value: ${{ steps.audit.outputs.exit-code }}
  artifact:
    description: The name of the artifact that holds the report.
    value: ${{ steps.names.outputs.artifact }}
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v7
      with:
        python-version: "3.12"
    - name: Install dupcrawl
      shell: bash
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH/../.."
    - name: Audit
      id: audit
      shell: bash
      # Through variables, so that no input is ever run as a script.
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        OUT: ${{ inputs.out }}
      run: |
        set -o noglob
        code=0
        # The summary quotes the site, whose text must not be read as a workflow command.
        resume=$(python -c "import secrets; print(secrets.token_hex())")
        echo "::stop-commands::$resume"
        dupcrawl $ARGUMENTS --out "$OUT" --formats sarif,markdown 2>&1 || code=$?
        echo "::$resume::"
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [ "$code" != 2 ]; then cat "$OUT/summary.md" >> "$GITHUB_STEP_SUMMARY"; fi
        # Code scanning shows a pull request only the alerts in its diff, where no page of a site or build lies.
        if [ "$code" = 1 ]; then echo "::error title=dupcrawl::The audit fails. The job's summary says why."; fi
        exit "$code"
    # GitHub refuses a second artifact of one name, and an upload closes the other alerts of its category.
    - name: Name the uploads
      id: names
      if: ${{ !cancelled() }}
      shell: bash
      env:
        OUT: ${{ inputs.out }}
      run: |
        python - >> "$GITHUB_OUTPUT" <<'END'
        import json, os, pathlib, re, secrets
        summary = pathlib.Path(os.environ["OUT"], "summary.json")
        hosts = json.loads(summary.read_bytes())["site"] if summary.is_file() else []
        name = re.sub(r"[^\w.]+", "-", " ".join(["dupcrawl", *hosts[:1], os.environ["OUT"]]), flags=re.ASCII)
        print(f"category={name}")
        print(f"artifact={name}-{secrets.token_hex(4)}")
        END
    # The results of a run without a verdict would close alerts that were never checked.
    - if: ${{ !cancelled() && inputs.code-scanning == 'true' && !startsWith(github.event_name, 'pull_request') && contains(fromJSON('["0", "1"]'), steps.audit.outputs.exit-code) }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ inputs.out }}/findings.sarif
        category: ${{ steps.names.outputs.category }}
    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.names.outputs.artifact }}
        path: |
          ${{ inputs.out }}/report.html
          ${{ inputs.out }}/*.csv
