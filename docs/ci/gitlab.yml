# .gitlab-ci.yml, in your private copy of this repository.
grade:
  image: python:3.11
  before_script:
    - apt-get update && apt-get install --yes libseccomp2
  script:
    - make grade TP=tp1 SUBMISSIONS=submissions/tp1 FLAGS="--junit junit.xml"
  artifacts:
    when: always
    paths: [out/tp1]
    reports:
      junit: junit.xml
